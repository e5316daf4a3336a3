import { defineConfig } from 'vitest/config';

// Time-outs only catch a hang, so they leave room for a slow or busy machine.
const UNIT_MS = 120_000;
const LONG_MS = 1_800_000;

export default defineConfig({
  assetsInclude: ['**/*.wasm'],
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['tests/**/*.test.ts'],
          exclude: ['tests/long/**'],
          testTimeout: UNIT_MS,
          hookTimeout: UNIT_MS,
        },
      },
      {
        extends: true,
        test: {
          name: 'long',
          include: ['tests/long/**/*.test.ts'],
          testTimeout: LONG_MS,
          hookTimeout: LONG_MS,
        },
      },
    ],
  },
});
