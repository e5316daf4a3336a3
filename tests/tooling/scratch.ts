import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** Files are executable, so that they can stand for programs. */
export function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), String(text), { mode: 0o755 });
  }
}

/** A folder with these files, which lasts until the current test ends. */
export function scratch(files) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'sigscope ')));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  write(folder, files);
  return folder;
}
