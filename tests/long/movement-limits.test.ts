import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { Records } from '../../sim/formats/movement/records.ts';
import { openFile } from '../../sim/formats/open-file.ts';
import { place, setdest } from '../formats/movement-builders.ts';

/** A blob is not copied, so these files of gigabytes take megabytes. */
const fileOf = (opening, piece, times) =>
  new File([opening, ...Array(times).fill(new Blob([piece]))], 'trace');

async function refusalOf(file) {
  let share = 0;
  const { message } = await openFile(file, (read) => (share = read)).catch((error) => error);
  return { message, share };
}

test('a file with 1% too many waypoints is refused from its start', async () => {
  const { message, share } = await refusalOf(
    fileOf(place(0, 0, 0), setdest(1, 0, 2, 3, 4).repeat(100_000), 101),
  );
  expect(message).toContain('about 10,100,000 waypoints, and the limit is 10,000,000');
  expect(share).toBeLessThan(0.02);
});

test('a small gzip file that unpacks to twice the limit is refused from its start', async () => {
  const { message, share } = await refusalOf(
    fileOf(gzipSync(place(0, 0, 0)), gzipSync(`${'#'.repeat(9999)}\n`.repeat(1000)), 400),
  );
  expect(message).toContain('bytes of text, and the limit is 2,000,000,000');
  expect(share).toBeLessThan(0.2);
});

test('whatever the forecast, no waypoint past the limit is kept', () => {
  const records = new Records();
  const add = (line) => records.add({ node: 0, timeS: 0, x: 0, y: 0, detail: 0, line });
  for (let line = 1; line <= 10_000_000; line++) add(line);
  expect(() => add(10_000_001)).toThrow('line 10000001: more than the limit of 10,000,000 waypoints');
});
