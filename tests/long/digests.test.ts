import { expect, test } from 'vitest';
import { run } from '../../sim/index.ts';
import { PRESET_DIGESTS, REAL_DIGESTS } from '../scenarios/pinned-digests.ts';

test.each(PRESET_DIGESTS)('$id keeps its digest and its wire digest', async ({ id, ...digests }) => {
  expect(await run(id)).toMatchObject(digests);
});

test.each(REAL_DIGESTS)('$id keeps its bytes under real cryptography', async ({ id, set, wireDigest }) => {
  expect((await run(id, { set: { ...set, crypto: 'real' } })).wireDigest).toBe(wireDigest);
});
