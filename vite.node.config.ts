// The command and the library. Packages stay external, so these may import only runtime dependencies.
import { defineConfig } from 'vite';
import { commitDefinition } from './scripts/commit.ts';

export default defineConfig({
  publicDir: false,
  define: commitDefinition(import.meta.dirname),
  assetsInclude: ['**/*.wasm'],
  build: {
    ssr: true,
    target: 'node20.19',
    outDir: 'dist/node',
    rolldownOptions: {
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
