// The command and the library. Most packages stay external, so these may import only runtime dependencies.
import { defineConfig } from 'vite';
import { commitDefinition } from './scripts/commit.ts';
import { fingerprint } from './scripts/freshness.mjs';

/** All that a run’s result depends on. A sweep reuses only the runs of the same build. */
const build = fingerprint(import.meta.dirname, ['sim', 'wasm', 'package-lock.json']);

export default defineConfig({
  publicDir: false,
  define: { ...commitDefinition(import.meta.dirname), 'import.meta.env.BUILD': JSON.stringify(build) },
  assetsInclude: ['**/*.wasm'],
  // These are hundreds of small modules, and loading them one by one would slow each command’s start.
  ssr: { noExternal: ['zod', 'yaml', 'internmap', 'comlink', /^d3-/] },
  build: {
    ssr: true,
    license: { fileName: 'licenses.md' },
    target: 'node20.19',
    outDir: 'dist/node',
    rolldownOptions: {
      checks: { bundlerTimings: false },
      input: {
        main: 'cli/main.ts',
        index: 'cli/index.ts',
        'plugin-trial': 'cli/plugin/trial-process.ts',
        'plugin-watchdog': 'cli/plugin/watchdog.ts',
        'assignment-worker': 'cli/assignments/worker.ts',
        'lane-worker': 'cli/run/lane-worker.ts',
        'signing-worker': 'cli/run/signing-worker.ts',
        'sweep-worker': 'cli/sweep/worker.ts',
        'sweep-task': 'cli/sweep/task.ts',
      },
      // Chunks stay beside the entries, so that ../web means the same from each.
      output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
    },
  },
});
