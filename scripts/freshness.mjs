// Decides what is out of date by content, since a clone or a change of branch scrambles file times.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readJson } from './process.mjs';

/** What goes into a build. */
export const SOURCES = [
  ...['web', 'public', 'cli', 'sim', 'shaders', 'wasm', 'scripts', 'package.json', 'package-lock.json'],
  ...['examples', 'vite.config.ts', 'vite.node.config.ts', 'tsconfig.json', 'tsconfig.types.json'],
];

/** @typedef {{ version: string, optional?: boolean, os?: string[], cpu?: string[], libc?: string[] }} Locked */

function hostLibc() {
  const { header } = /** @type {{ header: { glibcVersionRuntime?: string } }} */ (process.report.getReport());
  return header.glibcVersionRuntime === undefined ? 'musl' : 'glibc';
}

/**
 * Whether an optional package is this platform's native code, without which the build fails. npm silently leaves
 * it out under a Node that it does not support.
 * @param {Locked} locked
 */
const isForThisPlatform = ({ os = [], cpu = [], libc }) =>
  os.includes(process.platform) && cpu.includes(process.arch) && (libc?.includes(hostLibc()) ?? true);

/**
 * Whether every package in the lock file is installed at its version. Optional ones may be absent, unless they
 * are this platform's native code.
 * @param {string} root
 */
export function isInstalled(root) {
  const { packages } = /** @type {{ packages: Record<string, Locked> }} */ (
    readJson(join(root, 'package-lock.json'))
  );
  return Object.entries(packages).every(([folder, locked]) => {
    if (folder === '') return true;
    const manifest = join(root, folder, 'package.json');
    if (!existsSync(manifest)) return locked.optional === true && !isForThisPlatform(locked);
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
