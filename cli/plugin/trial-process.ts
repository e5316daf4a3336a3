// plugin-trial.js FILE: imports a plug-in, and writes the paths of all its modules to descriptor 3 as JSON.
import { existsSync, writeFileSync } from 'node:fs';
import { Session } from 'node:inspector';
import { createRequire } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';

/** The debugger lists the scripts, and the CommonJS cache adds JSON files and native addons. */
function loadedModules(): string[] {
  const paths = Object.keys(createRequire(import.meta.url).cache);
  const session = new Session();
  session.connect();
  session.on('Debugger.scriptParsed', ({ params: { url } }) => {
    if (url.startsWith('file:') && url !== import.meta.url) paths.push(fileURLToPath(url));
  });
  session.post('Debugger.enable');
  session.disconnect();
  return [...new Set(paths)].filter((path) => existsSync(path));
}

// An ordinary error is reported by the command, when it imports the plug-in itself.
await import(/* @vite-ignore */ pathToFileURL(process.argv[2]!).href).catch(() => undefined);
writeFileSync(3, JSON.stringify(loadedModules()));
process.exit();
