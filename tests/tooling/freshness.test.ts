import { renameSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fingerprint, isInstalled } from '../../scripts/freshness.mjs';
import { scratch, write } from './scratch.ts';

test('packages count as installed when each required one is there at its locked version', () => {
  const packages = {
    '': { version: '0.1.0' },
    'node_modules/a': { version: '2.0.0' },
    'node_modules/for-another-platform': { version: '1.0.0', optional: true },
  };
  const root = scratch({ 'package-lock.json': JSON.stringify({ packages }) });
  expect(isInstalled(root)).toBe(false);
  write(root, { 'node_modules/a/package.json': '{ "version": "1.0.0" }' });
  expect(isInstalled(root)).toBe(false);
  write(root, { 'node_modules/a/package.json': '{ "version": "2.0.0" }' });
  expect(isInstalled(root)).toBe(true);
});

test('this platform’s native package must be there, although it is optional', () => {
  const native = { version: '1.0.0', optional: true, os: [process.platform], cpu: [process.arch] };
  const packages = {
    'node_modules/here': native,
    'node_modules/another-system': { ...native, os: ['plan9'] },
    'node_modules/another-processor': { ...native, cpu: ['vax'] },
    'node_modules/another-c-library': { ...native, libc: ['newlib'] },
  };
  const root = scratch({ 'package-lock.json': JSON.stringify({ packages }) });
  expect(isInstalled(root)).toBe(false);
  write(root, { 'node_modules/here/package.json': '{ "version": "1.0.0" }' });
  expect(isInstalled(root)).toBe(true);
});

test('a build is out of date after an edit, a new file or a rename, and after nothing else', () => {
  const root = scratch({ 'sim/deep/a.ts': '1' });
  const current = () => fingerprint(root, ['sim', 'public']);
  const seen = [current()];
  utimesSync(join(root, 'sim/deep/a.ts'), 0, 0);
  write(root, { 'docs/page.md': 'not a source' });
  expect(current()).toBe(seen[0]);

  write(root, { 'sim/deep/a.ts': '2' });
  seen.push(current());
  write(root, { 'public/icon.svg': '' });
  seen.push(current());
  renameSync(join(root, 'sim/deep/a.ts'), join(root, 'sim/deep/b.ts'));
  seen.push(current());
  expect(new Set(seen).size).toBe(4);
});
