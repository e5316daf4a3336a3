// Finds the pinned Emscripten in the user's cache folder, installs it there if need be, and runs it.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

const EMSCRIPTEN = '4.0.9';
// The package accepts any LLVM 21, but the module's bytes depend on the exact release.
const LLVM = '21.1.8';
// Emscripten's package brings Binaryen 117, which lacks options that emcc passes; so this has its own folder.
const BINARYEN = '121';

/** A failure that the user can act on, shown without a stack trace. */
export class BuildError extends Error {}

/**
 * @param {string} prefix
 * @param {Record<string, string>} packages versions by name
 */
function isInstalled(prefix, packages) {
  const records = join(prefix, 'conda-meta');
  const present = existsSync(records) ? readdirSync(records) : [];
  return Object.entries(packages).every(([name, version]) =>
    present.some((file) => file.startsWith(`${name}-${version}-`)),
  );
}

/**
 * @param {string} folder
 * @param {Record<string, string>} packages versions by name
 * @returns {string} where they are installed
 */
function ensureInstalled(folder, packages) {
  const prefix = join(homedir(), '.cache', 'sigscope', folder);
  if (isInstalled(prefix, packages)) return prefix;

  const specs = Object.entries(packages).map(([name, version]) => `${name}=${version}`);
  console.error(`Installing ${specs.join(', ')} into ${prefix}`);
  const options = ['--yes', '--quiet', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge'];
  const { error, status } = spawnSync('micromamba', ['create', ...options, ...specs], { stdio: 'inherit' });
  if (error) {
    throw new BuildError(
      `Rebuilding the core needs micromamba to install Emscripten ${EMSCRIPTEN}, and it could not be run ` +
        `(${error.message}). Install micromamba, put it on PATH and try again. ` +
        'The committed modules work without it.',
    );
  }
  if (status !== 0) throw new BuildError(`micromamba could not install ${specs.join(', ')}; see above.`);
  return prefix;
}

/**
 * @param {string[]} args
 * @param {string} cwd
 */
export function emcc(args, cwd) {
  const packages = { emscripten: EMSCRIPTEN, clang: LLVM, lld: LLVM };
  const prefix = ensureInstalled(`emscripten-${EMSCRIPTEN}`, packages);
  const binaryen = ensureInstalled(`binaryen-${BINARYEN}`, { binaryen: BINARYEN });
  const bin = join(prefix, 'bin');
  // Settings meant for another Emscripten must not change this build.
  const inherited = Object.entries(process.env).filter(([name]) => !/^EM(_|CC_|SDK)/.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    PATH: `${bin}${delimiter}${process.env.PATH ?? ''}`,
    EM_LLVM_ROOT: bin,
    EM_BINARYEN_ROOT: binaryen,
  };
  const { error, status } = spawnSync(join(bin, 'emcc'), [...args, '-Wno-version-check'], {
    cwd,
    env,
    stdio: 'inherit',
  });
  if (error)
    throw new BuildError(`emcc could not be run (${error.message}). Delete ${prefix} and try again.`);
  if (status !== 0) throw new BuildError('emcc failed; see above.');
}
