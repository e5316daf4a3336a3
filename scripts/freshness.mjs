// Decides what is out of date by content, since a clone or a change of branch scrambles file times.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readJson } from './process.mjs';

/** What goes into a build. */
export const SOURCES = [
  ...['web', 'public', 'cli', 'sim', 'shaders', 'wasm', 'scripts', 'package.json', 'package-lock.json'],
  ...['vite.config.ts', 'vite.node.config.ts', 'tsconfig.json', 'tsconfig.types.json'],
];

/**
 * Whether every package in the lock file is installed at its version. Optional ones may be absent, as
 * most are for other platforms.
 * @param {string} root
 */
export function isInstalled(root) {
  const { packages } = /** @type {{ packages: Record<string, { version: string, optional?: boolean }> }} */ (
    readJson(join(root, 'package-lock.json'))
  );
  return Object.entries(packages).every(([folder, locked]) => {
    if (folder === '') return true;
    const manifest = join(root, folder, 'package.json');
    if (!existsSync(manifest)) return locked.optional === true;
    return /** @type {{ version: string }} */ (readJson(manifest)).version === locked.version;
  });
}

/**
 * A hash of the names and contents of these files and of all files in these folders.
 * @param {string} root
 * @param {string[]} paths
 */
export function fingerprint(root, paths) {
  const hash = createHash('sha256');
  /** @param {string} path */
  function add(path) {
    const full = join(root, path);
    const entry = statSync(full, { throwIfNoEntry: false });
    if (entry?.isDirectory()) for (const name of readdirSync(full).sort()) add(`${path}/${name}`);
    else if (entry?.isFile()) hash.update(`${path}\0${entry.size}\0`).update(readFileSync(full));
  }
  paths.forEach(add);
  return hash.digest('hex');
}
