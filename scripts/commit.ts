import { spawnSync } from 'node:child_process';
import { SOURCES } from './freshness.mjs';

/** The commit that is checked out at `root`, unless the sources differ from it or it is another project's. */
export function commitAt(root: string): string | undefined {
  function git(...args: string[]) {
    const { status, stdout } = spawnSync('git', args, { cwd: root, encoding: 'utf8' });
    return status === 0 ? stdout.trim() : undefined;
  }
  const isTop = git('rev-parse', '--show-prefix') === '';
  const isClean = isTop && git('status', '--porcelain', '--untracked-files=all', '--', ...SOURCES) === '';
  return isClean ? git('rev-parse', '--verify', 'HEAD') : undefined;
}

/** For Vite's `define`. A development server outlives its commit, so it names none. */
export const commitDefinition = (root: string) => ({
  'import.meta.env.COMMIT': JSON.stringify((process.argv.includes('build') && commitAt(root)) || ''),
});
