import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readMovement } from '../../sim/formats/movement/index.ts';
import { place, setdest, streamOf } from '../formats/movement-builders.ts';

function* endless(opening, piece) {
  yield opening;
  for (;;) yield piece;
}

test('the first waypoint past the limit is refused', async () => {
  const file = endless(place(0, 0, 0), Buffer.from(setdest(1, 0, 2, 3, 4).repeat(1000)));
  await expect(readMovement(streamOf(file))).rejects.toThrow(
    'line 10000003: more than the limit of 10,000,000 waypoints',
  );
});

test('a small gzip file that unpacks past the limit is refused', async () => {
  const file = endless(gzipSync(place(0, 0, 0)), gzipSync(`${'#'.repeat(9999)}\n`.repeat(1000)));
  await expect(readMovement(streamOf(file))).rejects.toThrow(
    'more than the limit of 2,000,000,000 bytes of text',
  );
});
