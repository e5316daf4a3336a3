// A host that sets no headers of its own, with a copy of the built site under a sub-path.
import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sirv from 'sirv';

export async function staticHost() {
  const root = mkdtempSync(join(tmpdir(), 'sigscope-site-'));
  const folder = join(root, 'course', 'lab');
  cpSync(new URL('../../dist/web', import.meta.url), folder, { recursive: true });
  const server = createServer(sirv(root, { dev: true })).listen(0, '127.0.0.1');
  await once(server, 'listening');
  function stop() {
    server.close().closeAllConnections();
    rmSync(root, { recursive: true, force: true });
  }
  return { url: `http://127.0.0.1:${server.address().port}/course/lab/`, folder, stop };
}
