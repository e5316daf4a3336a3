import { expect, test } from 'vitest';
import { SCHEMES } from '../../sim/auth/registry.ts';
import { prepare } from '../../sim/scenarios/prepare.ts';

const setUp = async (scenario) => (await prepare({ scenario }, {}, undefined)).setup;
const TALL_TREES = { kind: 'substation', bays: 16, schemes: [{ id: 'lomos', height: 16 }] };
const flood = { atS: 0, kind: 'flood', perS: 100_000, forMs: 1000 };

test.each([
  [
    'real keys that overflow the cache',
    { ...TALL_TREES, crypto: 'real' },
    'crypto: the keys in use would take 256 MB',
  ],
  [
    'real chains that do',
    {
      kind: 'substation',
      bays: 32,
      durationS: 40,
      crypto: 'real',
      schemes: [{ id: 'tesla', intervalMs: 0.05 }],
    },
    'crypto: the keys in use',
  ],
  [
    'a large reserve at every receiver',
    { kind: 'vehicular', vehicles: 500, schemes: [{ id: 'hors', batches: 256 }] },
    'the run could need about',
  ],
  [
    'long queues at every vehicle',
    {
      kind: 'vehicular',
      vehicles: 1000,
      lengthM: 1000,
      durationS: 5,
      queueMessages: 10_000,
      staleMs: 60_000,
      schemes: ['ecdsa'],
    },
    'the run could need about',
  ],
  [
    'many streams in many lanes',
    { kind: 'adhoc', flows: 100, traffic: 'voip', durationS: 3600, schemes: Array(12).fill('ecdsa') },
    'the run could need about',
  ],
  [
    'keys that expire at once',
    {
      kind: 'substation',
      bays: 8,
      durationS: 3600,
      schemes: [{ id: 'tv-hors', epochMs: 0.5, epochs: 4, graceMs: 0 }],
    },
    'announcements would be delivered',
  ],
  [
    'warnings and nothing else',
    { kind: 'vehicular', vehicles: 3000, beaconsPerS: 0, brakesPerS: 100, durationS: 3600 },
    'deliveries, and the limit is 100,000,000',
  ],
  [
    'many floods',
    { kind: 'substation', interventions: Array(11).fill(flood) },
    'interventions[10].forMs: a run’s floods may have',
  ],
])('a scenario with %s is refused', async (_, scenario, cause) => {
  await expect(setUp(scenario)).rejects.toThrow(cause);
});

test('where real cryptography was not asked for, keys that are too large are modelled, with a note', async () => {
  const { scenario, plan } = await setUp({ ...TALL_TREES, schemes: [{ id: 'lomos', height: 16, trees: 1 }] });
  expect(scenario.crypto).toBe('modelled');
  expect(plan.notes).toContainEqual(expect.stringContaining('256 MB'));
  expect((await setUp({ ...TALL_TREES, bays: 8 })).scenario.crypto).toBe('real');
});

test('every scheme at its defaults fits the largest station for an hour', async () => {
  for (const { id } of SCHEMES) {
    const { lanes } = await setUp({ kind: 'substation', bays: 32, durationS: 3600, schemes: [id] }).catch(
      (error) => {
        // TESLA's chain has a limit of its own.
        expect(`${id}: ${error.message}`).toMatch(/^tesla: .* a chain holds up to/);
        return { lanes: [id] };
      },
    );
    expect(lanes).toHaveLength(1);
  }
});

test('ten times the highway’s vehicles, and 3000 on a road as long, are allowed', async () => {
  expect((await setUp({ kind: 'vehicular', vehicles: 1000 })).plan.nodes).toHaveLength(1000);
  const long = { kind: 'vehicular', vehicles: 3000, lengthM: 60_000, schemes: ['ecdsa'] };
  expect((await setUp(long)).plan.nodes).toHaveLength(3000);
});
