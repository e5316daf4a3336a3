import { satisfies } from 'semver';
import { expect, test } from 'vitest';
import lock from '../../package-lock.json' with { type: 'json' };
import manifest from '../../package.json' with { type: 'json' };
import { isInRange, rangeInWords } from '../../scripts/node-range.mjs';

const range = manifest.engines.node;
const versions = Array.from({ length: 12 * 30 }, (_, i) => `${18 + Math.floor(i / 30)}.${i % 30}.0`);
const promised = versions.filter((version) => satisfies(version, range));

test('every locked package supports every Node that package.json promises', () => {
  expect(lock.packages[''].engines.node).toBe(range);
  const stricter = Object.entries(lock.packages).filter(
    ([, { engines }]) => !promised.every((version) => satisfies(version, engines?.node ?? '*')),
  );
  expect(stricter.map(([folder]) => folder)).toEqual([]);
});

test('the setup script allows the same versions as npm, and names them', () => {
  expect(versions.filter((version) => isInRange(version, range))).toEqual(promised);
  expect(rangeInWords('^20.19.0 || ^22.13.0 || >=24')).toBe(
    '20 (from 20.19), 22 (from 22.13), or 24 or later',
  );
});
