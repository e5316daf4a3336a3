import { expect, test } from 'vitest';
import { BatchSigner } from '../../sim/auth/supply/batch-signer.ts';
import { kindOf } from '../../sim/kinds/index.ts';
import { presetById } from '../../sim/scenarios/presets.ts';
import { setUp } from '../../sim/run/setup.ts';
import { SuppliedRun } from '../../sim/run/supplied-run.ts';
import { workspace } from '../cli/command.ts';
import { core, fakeMachine } from './fake-machine.ts';

const { json, write } = workspace();
const RA = { id: 'ra', modulusBits: 512 };
const SUBSTATION = { kind: 'substation', durationS: 0.5, faultsPerS: 100, schemes: ['hmac', RA] };

async function supplied(scenario, size, using = core) {
  const made = new SuppliedRun(
    setUp(using, kindOf(scenario), scenario),
    new BatchSigner(fakeMachine(), { backEnd: 'gpu' }),
    size,
  );
  for (let state; (state = made.advance(10)) !== 'done';) {
    if (state === 'waiting') await made.pool.nextBatch();
  }
  // Another process has none of this one's tokens, and makes each in the core as it is needed.
  const plain = json('run', write('scenario.json', JSON.stringify(scenario)));
  expect(made.run.result()).toMatchObject({ digest: plain.digest, wireDigest: plain.wireDigest });
  return made;
}

test.each([
  ['a substation', SUBSTATION],
  [
    'a substation whose epoch ends each second',
    { ...SUBSTATION, seed: 2, durationS: 1.5, schemes: [{ ...RA, epochParts: 6 }] },
  ],
  [
    'a convoy',
    { ...presetById('convoy').scenario, durationS: 0.05, schemes: [{ ...RA, coverage: 'whole' }] },
  ],
])('%s draws every token and table entry from the pool, and none is made in vain', async (_, scenario) => {
  const refuse = () => expect.unreachable('made outside the pool');
  const strict = {
    ...core,
    rsa: { ...core.rsa, privateOp: refuse },
    ra: { ...core.ra, tokens: refuse, timeEntries: refuse, fieldEntries: refuse },
  };
  const { counts, pool } = await supplied(scenario, undefined, strict);
  expect(counts).toHaveLength(1);
  expect(counts[0].tokens).toBeGreaterThan(50);
  expect(counts[0]).toMatchObject({ fromGpu: counts[0].tokens, missed: 0 });
  expect(pool.level).toBe(0);
});

test('what a small pool misses is made at once, and the wire is the same', async () => {
  const { counts } = await supplied({ ...SUBSTATION, seed: 3 }, { capacity: 0, lowWater: 0 });
  expect(counts[0].tokens).toBeGreaterThan(50);
  expect(counts[0]).toMatchObject({ fromGpu: 0, missed: counts[0].tokens });
});
