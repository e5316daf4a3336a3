import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/browser.ts';

const HOST = '127.0.0.1';

async function freePort(): Promise<string> {
  const server = createServer().listen(0, HOST);
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return String(port);
}

// Each worker loads this file again, and inherits the port through its environment.
const port = (process.env.SIGSCOPE_TEST_PORT ??= await freePort());
const baseURL = `http://${HOST}:${port}/`;

export default defineConfig({
  projects: [
    {
      name: 'journeys',
      testDir: 'tests/journeys',
      testMatch: '*.spec.ts',
      timeout: 180_000,
      // Without a GPU the animation takes a whole core, so a run plays only in journeys that ask for it.
      use: { contextOptions: { reducedMotion: 'reduce' } },
    },
    { name: 'bench', testDir: 'tests/bench', testMatch: '*.bench.ts', timeout: 600_000, workers: 1 },
  ],
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  expect: { timeout: 30_000 },
  use: {
    baseURL,
    viewport: { width: 1440, height: 900 },
    // Without a GPU, this flag gives WebGPU through SwiftShader.
    launchOptions: launchOptions('--enable-unsafe-webgpu'),
    // Otherwise every journey would copy the whole site into its cache. Those about offline use allow it.
    serviceWorkers: 'block',
    actionTimeout: 60_000,
    screenshot: 'only-on-failure',
  },
  webServer: { command: `node dist/node/main.js serve --port ${port}`, url: baseURL },
});
