import { expect, test } from 'vitest';
import { SCHEMES } from '../../sim/auth/registry.ts';
import { attack } from '../../sim/index.ts';
import { smallLane, withAttacks } from '../scenarios/attacked.ts';
import { deliveriesIn, observed, packetsIn, setupOf } from '../scenarios/support.ts';

test.each(['replay', 'compromised-receiver'])('%s follows its defence under every scheme', async (id) => {
  const { trials } = await attack(id, { seed: 7 });
  expect(trials.length).toBeGreaterThan(20);
  const wrong = trials.filter(({ defended, forged, check }) => defended === forged || check === 'unsent');
  expect(wrong.map(({ scheme, defended, check }) => [scheme, defended, check])).toEqual([]);
});

/** One after another, so that they do not collide on the air. */
const allFive = (from) =>
  [
    { kind: 'tamper' },
    { kind: 'replay' },
    { kind: 'forge', ahead: 30 },
    { kind: 'compromise', ahead: 60 },
    { kind: 'flood', perS: 50, forMs: 60 },
  ].map((keys, i) => ({ ...keys, atS: from + 0.11 * i }));

function takenTwice(seen) {
  const contents = new Map(packetsIn(seen).map(({ message }) => [message.id, message.payload.slice(0, 12)]));
  const taken = deliveriesIn(seen)
    .filter(({ outcome }) => outcome === 'onTime' || outcome === 'late')
    .map(({ receiver, stream, message }) => `${receiver}/${stream}/${contents.get(message)}`);
  return taken.length - new Set(taken).size;
}

test.each(['vehicular', 'adhoc'])(
  'in %s traffic, every scheme is fooled only as its capabilities say',
  (traffic) => {
    for (const { id, capabilities, own, isSlow } of SCHEMES) {
      if (own || isSlow || (id === 'hmac' && traffic === 'vehicular')) continue;
      const keys = traffic === 'adhoc' ? { relaysVerify: false, drainS: 3 } : { staleMs: 5000, drainS: 3 };
      const scenario = {
        ...withAttacks(traffic, ...allFive(traffic === 'adhoc' ? 1.5 : 0.3)),
        ...keys,
        device: 'core-i7-5930k',
        schemes: [smallLane(id)],
      };
      const { result, seen } = observed(scenario);
      const [{ attacks }] = result.lanes;
      // A receiver that lost the original may take a replay for it, but none may take both.
      expect([id, takenTwice(seen[0])]).toEqual([id, 0]);
      const open = capabilities.proves === 'nothing';
      const shared =
        capabilities.proves === 'group' && !setupOf(scenario).lanes[0].auth.protocols[0].impersonate;
      const believed = attacks
        .filter(({ kind, accepted }) => kind !== 'replay' && accepted > 0)
        .map(({ kind }) => kind);
      expect([id, attacks.every(({ sent }) => sent > 0), believed]).toEqual([
        id,
        true,
        open ? ['tamper', 'forge', 'compromise', 'flood'] : shared ? ['compromise'] : [],
      ]);
    }
  },
);
