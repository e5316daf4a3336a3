import { describe, expect, test } from 'vitest';
import { kindTables } from '../../sim/features/report/tables.ts';
import { loadCore } from '../../wasm/index.ts';
import { Keyring } from '../../sim/auth/keys/keyring.ts';
import { schemeById, SCHEMES } from '../../sim/auth/registry.ts';
import { PathSigning } from '../../sim/kinds/adhoc/path-signing.ts';
import { ATTACK_KINDS } from '../../sim/run/adversary/params.ts';
import { QUIET, smallLane, withAttacks } from './attacked.ts';
import { byScheme, observed, setupOf } from './support.ts';

const lanesOf = (scenario) => byScheme(observed(scenario).result);
const SOME = ['none', 'hmac-group', 'ecdsa', 'ra', 'lomos'].map(smallLane);

test.each(SCHEMES.map((scheme) => [scheme.id, scheme]))(
  'in a substation, %s is fooled only as far as its capabilities say',
  (id, { capabilities: { proves } }) => {
    const kinds = [{ kind: 'tamper', atS: 0 }, 'replay', 'forge', { kind: 'compromise', ahead: 2 }];
    const { attacks } = lanesOf({ ...withAttacks('GOOSE', ...kinds), schemes: [smallLane(id)] })[id];
    const open = Number(proves === 'nothing');
    expect(attacks.map(({ kind, sent, accepted }) => [kind, sent, accepted])).toEqual([
      ['tamper', 1, open],
      ['replay', 1, 0],
      ['forge', 1, open],
      ['compromise', 1, Number(proves !== 'sender' && id !== 'multi-mac')],
    ]);
  },
);

describe.each([
  ['GOOSE', { breakersOpened: 2 }],
  ['SV', { breakersOpened: 1 }],
  ['vehicular', { vehiclesBraked: 3 }],
  ['adhoc', { packetsDelivered: 1 }],
])('an adversary in %s traffic', (traffic, effects) => {
  const accepted = (attack, keys = {}) =>
    Object.values(lanesOf({ ...withAttacks(traffic, attack), schemes: SOME, ...keys }))
      .filter(({ attacks }) => expect(attacks[0].sent).toBe(1) && attacks[0].accepted > 0)
      .map(({ scheme }) => scheme);

  test('forges only where nothing is verified, and the harm is told', () => {
    const { result } = observed({ ...withAttacks(traffic, 'forge'), schemes: SOME });
    expect(result.lanes.map(({ attacks }) => attacks[0].effects)).toEqual([effects, {}, {}, {}, {}]);
    expect(result.lanes.map(({ forged }) => forged)).toEqual(
      [1, 0, 0, 0, 0].map((believed) => ({ sent: 1, accepted: believed })),
    );
    expect(result.verdict.headline).toMatch(/^Only Unsigned accepts the adversary’s messages\. So /);
  });

  test('changes unnoticed only what a scheme does not cover', () => {
    expect(accepted({ kind: 'tamper', field: 'state' })).toEqual(['none']);
    const uncovered = { kind: 'tamper', field: 'uncovered' };
    expect(accepted(uncovered)).toEqual(['none']);
    const schemes = ['ra', 'lomos'].map((id) => ({ ...smallLane(id), coverage: 'essential' }));
    expect(accepted(uncovered, { schemes })).toEqual(['ra', 'lomos']);
  });

  test('replays under every scheme without the freshness check, and under none with it', () => {
    expect(accepted('replay')).toEqual([]);
    expect(accepted('replay', { freshnessCheck: false })).toEqual(SOME.map(({ id }) => id));
  });

  test.skipIf(traffic === 'SV')('speaks as the sender with a receiver’s group key', () => {
    expect(accepted('compromise')).toEqual(['none', 'hmac-group']);
  });

  test.skipIf(traffic === 'SV')('floods a slow verifier out of its deadline, but not a quick one', () => {
    const misses = (kind) =>
      observed({ ...withAttacks(traffic, ...kind), schemes: ['hmac-group', 'ecdsa'] }).result.lanes.map(
        ({ expected, outcomes, attacks }) => [expected - outcomes.onTime > 0, attacks[0]?.during.missed > 0],
      );
    expect(misses([]).flat()).toEqual([false, false, false, false]);
    expect(misses(['flood']).flat()).toEqual([false, false, true, true]);
  });
});

test('a believed high stNum shuts the genuine publisher out', () => {
  const scenario = { ...withAttacks('GOOSE', { kind: 'forge', ahead: 1000 }), schemes: ['none', 'hmac'] };
  const { lanes, verdict } = observed(scenario).result;
  expect(lanes.map(({ causes }) => causes.map(({ cause }) => cause))).toEqual([['replay'], []]);
  expect(verdict.headline).toContain('the adversary’s messages');
  expect(verdict.detail).toContain('a false counter makes them look old');
});

test('an attack that cannot take place says so, once the run is over', () => {
  const late = { ...QUIET.GOOSE, schemes: ['none'], interventions: [{ atS: 0.05, kind: 'tamper', bay: 3 }] };
  expect(observed({ ...late, heartbeatMs: 60_000 }).result.verdict.detail).toBe(
    'The tamper at 0.05 s does nothing, because no message that it could use came by.',
  );
  const { result } = observed({ ...withAttacks('SV', 'compromise'), schemes: ['hmac-group'] });
  expect(kindTables(result).at(-1).rows[0].at(-1)).toContain('no second receiver');
});

test('on a signed path no attack gets past the destination, in either mode', () => {
  const schemes = ['ecdsa', 'lazy-aggregate', 'lmrs'].map(smallLane);
  const scenario = {
    ...withAttacks('adhoc', ...ATTACK_KINDS),
    protocol: 'path',
    relaysVerify: false,
    schemes,
  };
  const [real, modelled] = ['real', 'modelled'].map(
    (crypto) => observed({ ...scenario, crypto }).result.lanes,
  );
  expect(modelled).toEqual(real);
  for (const { attacks } of real) {
    expect(attacks.map(({ accepted }) => accepted)).toEqual([0, 0, 0, 0, 0]);
    expect(attacks[2].refused).toEqual({ replay: 1 });
  }
});

test('a path signature holds only at the hop that it names', async () => {
  const core = await loadCore();
  const scheme = schemeById('lazy-aggregate');
  const keysOf = (node) => new Keyring(core, 1, scheme.id, `node ${node}`);
  const path = new PathSigning(scheme.path(scheme.params.parse({ modulusBits: 512 }), keysOf(0)), keysOf);
  const message = { id: 0, payload: new Uint8Array(4) };
  const aggregate = path.extend(message, [0, 1], null);
  expect([1, 2].map((next) => path.verify(message, [0, next], aggregate) === 'ok')).toEqual([true, false]);
});

test.each([
  [{ kind: 'replay', field: 'state' }, /field.*only tamper takes this, not replay/],
  [{ kind: 'flood', perS: 100_000, forMs: 2000 }, /200,000 messages, and the limit is 100,000/],
])('%j is refused', (attack, message) => {
  expect(() => setupOf(withAttacks('GOOSE', attack))).toThrow(message);
});
