import { once } from 'node:events';
import { access } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Command } from 'commander';
import sirv from 'sirv';
import { InputError } from '../sim/base/input-error.ts';
import { entryPath } from './entry-path.ts';
import { orExplain } from './files.ts';
import { numeric } from './options.ts';
import { print } from './output.ts';

const HOST = '127.0.0.1';
const USUAL_PORT = 8461;
export const USUAL_SITE = `http://${HOST}:${USUAL_PORT}/`;
const SITE = entryPath('../web');

/** Serves the built page. With port 0, the system chooses a free port. */
export async function serveSite(port: number): Promise<{ url: string; server: Server }> {
  await orExplain(`${SITE} (run "npm run build")`, () => access(SITE));
  // With `dev`, sirv looks for a file at each request, so the server still works after the site is rebuilt.
  const files = sirv(SITE, { etag: true, dev: true });
  const server = createServer((request, response) => {
    // Cross-origin isolation gives the page a finer clock.
    response.setHeader('Cross-Origin-Opener-Policy', 'same-origin');
    response.setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
    // A page that is isolated itself may embed the site only with this header.
    response.setHeader('Cross-Origin-Resource-Policy', 'cross-origin');
    // The site needs no ranges, and sirv throws if a range ends before it starts.
    delete request.headers.range;
    files(request, response);
  });
  await orExplain(`--port ${port}`, () => once(server.listen(port, HOST), 'listening'));
  return { url: `http://${HOST}:${(server.address() as AddressInfo).port}/`, server };
}

async function serve({ port }: { port: number }): Promise<void> {
  if (!Number.isInteger(port) || port < 0 || port > 65_535)
    throw new InputError(`--port: ${port} is out of range (0 to 65535)`);
  print(`Sigscope is at ${(await serveSite(port)).url}`);
}

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('serve the lab on this computer only (the default command)')
    .option('--port <n>', 'the port; 0 takes any free one', numeric, USUAL_PORT)
    .action(serve);
}
