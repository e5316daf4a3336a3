// The page. The command and the library are built by vite.node.config.ts.
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { bundled } from './scripts/bundled.ts';
import { commitDefinition } from './scripts/commit.ts';

const rolldownOptions = { checks: { bundlerTimings: false } };

const target = ['chrome120', 'firefox128', 'safari17'];
const shared = { define: commitDefinition(import.meta.dirname), assetsInclude: ['**/*.wasm'] };

export default defineConfig({
  ...shared,
  root: 'web',
  publicDir: '../public',
  // Relative, so that the site works under any path of a static host.
  base: './',
  plugins: [
    react(),
    bundled({ ...shared, worker: { format: 'es' }, build: { target } }),
    {
      // KaTeX offers each font in three formats. Every browser that can run the page takes the first.
      name: 'woff2-only',
      enforce: 'pre',
      transform: (css, id) =>
        id.endsWith('katex.min.css') ? css.replace(/,url\([^)]+\) format\("(woff|truetype)"\)/g, '') : null,
    },
    // web/platform/offline.ts registers the worker, and decides when a newer one takes over.
    VitePWA({
      injectRegister: false,
      manifest: false,
      workbox: {
        globPatterns: ['**/*'],
        maximumFileSizeToCacheInBytes: 16 * 2 ** 20,
        // The first visit's page, too, can then load the rest of the site without a network.
        clientsClaim: true,
        // Other pages may live under the same path, and mail programs add parameters to links.
        navigateFallback: null,
        ignoreURLParametersMatching: [/./],
        inlineWorkboxRuntime: true,
      },
    }),
  ],
  worker: { format: 'es', rolldownOptions },
  server: {
    // Cross-origin isolation, as `sigscope serve` gives, makes performance.now() fine enough for benchmarks.
    headers: { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' },
  },
  build: {
    target,
    outDir: '../dist/web',
    emptyOutDir: true,
    license: { fileName: 'licenses.md' },
    reportCompressedSize: false,
    // The largest is the sandbox's worker, which is fetched only for plug-ins.
    chunkSizeWarningLimit: 4000,
    rolldownOptions,
  },
});
