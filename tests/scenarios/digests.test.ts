import { expect, test } from 'vitest';
import { list, run } from '../../sim/index.ts';
import { PRESET_DIGESTS } from './pinned-digests.ts';

test('every preset has a pinned digest', async () => {
  expect(PRESET_DIGESTS.map(({ id }) => id)).toEqual((await list()).presets.map(({ id }) => id));
});

// The table dump takes longer than all the others together, so only the long test runs it.
test.each(PRESET_DIGESTS.filter(({ id }) => id !== 'bgpsec-dump'))(
  '$id keeps its digest when it is modelled',
  async ({ id, digest }) => {
    expect((await run(id, { set: { crypto: 'modelled' } })).digest).toBe(digest);
  },
);
