// The command and the library. Most packages stay external, so these may import only runtime dependencies.
import { defineConfig } from 'vite';
import { commitDefinition } from './scripts/commit.ts';

export default defineConfig({
  publicDir: false,
  define: commitDefinition(import.meta.dirname),
  assetsInclude: ['**/*.wasm'],
  // These are hundreds of small modules, and loading them one by one would slow each command’s start.
  ssr: { noExternal: ['zod', 'yaml', 'internmap', /^d3-/] },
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
        'sweep-worker': 'cli/sweep/worker.ts',
        'sweep-task': 'cli/sweep/task.ts',
      },
      // Chunks stay beside the entries, so that ../web means the same from each.
      output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
    },
  },
});
