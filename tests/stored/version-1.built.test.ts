import { cpSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../cli/command.ts';

test('the study of a stored sweep’s folder runs again', () => {
  const { path, json } = workspace();
  cpSync(new URL('version-1', import.meta.url), path('.'), { recursive: true });
  const stored = (name) => JSON.parse(readFileSync(path(name), 'utf8'));
  json('sweep', 'sweep/study.json', '--out', 'again');
  const { scenario, axes, seeds } = stored('sweep/study.json');
  expect(stored('again/study.json')).toMatchObject({ scenario, axes, seeds });
});
