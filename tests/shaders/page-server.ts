// Serves an empty page and the bundled test entry on loopback, which is a secure context.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';

export async function servePage() {
  const entry = fileURLToPath(new URL('page-entry.ts', import.meta.url));
  const [{ output }] = await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    assetsInclude: ['**/*.wasm'],
    build: { write: false, minify: false, lib: { entry, formats: ['es'], fileName: () => 'entry.js' } },
  });
  const server = createServer(({ url }, response) => {
    const script = output.find(({ fileName }) => url === `/${fileName}`);
    response.setHeader('content-type', `text/${script ? 'javascript' : 'html'}; charset=utf-8`);
    response.end(script?.code ?? '<!doctype html><title>Shaders</title>');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close() };
}
