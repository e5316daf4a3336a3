// `npm start [-- --port N]`
import { pathToFileURL } from 'node:url';
import { COMMAND, ensureBuilt, ensureInstalled } from './setup.mjs';

await ensureInstalled();
await ensureBuilt();

// The server runs in this process, so that stopping the script cannot leave it behind.
process.argv.splice(1, 1, COMMAND, 'serve');
await import(pathToFileURL(COMMAND).href);
