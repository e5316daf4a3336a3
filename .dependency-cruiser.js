// Imports point down this list. Folders in one row do not know each other.
const LAYERS = [
  ['web/[^/]+$'],
  ['web/views/'],
  ['web/ui/'],
  ['web/state/'],
  ['web/platform/', 'cli/'],
  ['sim/[^/]+$'],
  ['sim/features/'],
  ['sim/charts/'],
  ['sim/scenarios/'],
  ['sim/kinds/'],
  ['sim/run/'],
  ['sim/formats/'],
  ['sim/net/', 'sim/auth/'],
  ['sim/engine/'],
  ['sim/base/'],
  ['shaders/', 'wasm/'],
];

const anyOf = (paths) => `^(${paths.join('|')})`;

const layerRules = LAYERS.flatMap((row, index) =>
  row.map((layer) => ({
    name: 'layers',
    comment: 'Imports point down the list in .dependency-cruiser.js.',
    from: { path: `^${layer}` },
    to: {
      pathNot: anyOf([layer, ...LAYERS.slice(index + 1).flat(), 'package\\.json$']),
      dependencyTypes: ['local'],
    },
  })),
);

const otherRules = [
  { name: 'no-cycles', from: {}, to: { circular: true } },
  {
    name: 'page-without-command',
    from: { path: '^web/' },
    to: { path: '^cli/' },
  },
  {
    name: 'compute-in-workers',
    comment: 'The page runs simulations and cryptography only through web/platform/client.ts.',
    from: { path: '^web/', pathNot: '^web/platform/workers/' },
    to: {
      path: '^(wasm/|sim/(index\\.ts|net/|run/(run|lane|playback|supplied-run)\\.ts|scenarios/prepare\\.ts|.*service\\.ts))',
      dependencyTypesNot: ['type-only'],
    },
  },
  {
    name: 'separate-views',
    comment: 'No view imports another. What two views share belongs in web/ui, web/state or web/platform.',
    from: { path: '^web/views/([^/]+)/' },
    to: { path: '^web/views/', pathNot: '^web/views/$1/' },
  },
  {
    name: 'separate-kinds',
    comment: 'No kind of scenario imports another. The two that use radios share sim/kinds/wireless.',
    from: { path: '^sim/kinds/([^/]+)/' },
    to: { path: '^sim/kinds/', pathNot: '^sim/kinds/($1|wireless)/' },
  },
  {
    name: 'known-layer',
    comment: 'A new folder in sim/ or web/ needs a place in the list in .dependency-cruiser.js.',
    from: {},
    to: { path: '^(sim|web)/', pathNot: anyOf(LAYERS.flat()) },
  },
  {
    name: 'keyless-adversary',
    comment:
      'An adversary gets public values and overheard bytes as arguments, and can import nothing that holds a key.',
    from: { path: '^sim/auth/attacks/adversaries/' },
    to: { pathNot: '^sim/(auth/attacks/adversaries/|base/bytes\\.ts$)', dependencyTypes: ['local'] },
  },
  {
    name: 'keyless-adversary',
    from: { path: '^sim/run/adversary/adversary\\.ts$' },
    to: { path: '^(wasm/|sim/auth/(keys/|layer/(layer|contract)|registry|scheme)|sim/run/kind\\.ts)' },
  },
  {
    name: 'resolvable',
    comment: "Vite finds this asset; the cruiser cannot match a package's exports once a query is added.",
    from: {},
    to: { couldNotResolve: true, pathNot: '^@resvg/resvg-wasm/index_bg\\.wasm\\?' },
  },
  { name: 'declared-package', from: {}, to: { dependencyTypes: ['npm-no-pkg', 'npm-unknown'] } },
  {
    name: 'runtime-package',
    comment: 'An installed Sigscope has no development packages. Only the page bundles what it imports.',
    from: { path: '^(cli|sim|shaders|wasm)/' },
    to: { dependencyTypes: ['npm-dev'], dependencyTypesNot: ['type-only'] },
  },
  {
    name: 'no-node-in-browser',
    from: { path: '^(web|sim|shaders|wasm)/' },
    to: { dependencyTypes: ['core'] },
  },
];

export default {
  forbidden: [...layerRules, ...otherRules].map((rule) => ({ severity: 'error', ...rule })),
  options: {
    doNotFollow: { path: 'node_modules' },
    // Imports of types count too.
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
