export const timing = (id, bestUs, more = {}) => ({
  suite: 'core',
  id,
  impl: 'sigscope',
  batch: 1,
  bestUs,
  medianUs: 1.1 * bestUs,
  spreadUs: 0.02 * bestUs,
  samples: 20,
  ...more,
});

/** With made-up figures. */
export const resultOf = (cases, environment = {}) => ({
  version: 1,
  environment: {
    browser: 'Chromium 1',
    cpu: 'One',
    cores: 2,
    adapter: null,
    coreBuild: 'fma',
    quick: true,
    ...environment,
  },
  cases,
});
