import { expect, test } from 'vitest';
import { deviceById } from '../../sim/auth/devices/built-in.ts';
import { quote } from '../../sim/auth/devices/price-list.ts';
import { parseProfile } from '../../sim/auth/devices/profile.ts';
import { SCHEMES } from '../../sim/auth/registry.ts';
import { batchHashing, hashBlocks, operation, overhead } from '../../sim/auth/work.ts';
import { planBench } from '../../sim/features/bench/index.ts';
import { recordSteps } from '../../sim/features/bench/suites/schemes/recorded-steps.ts';
import { subjectsOf } from '../../sim/features/bench/suites/schemes/subjects.ts';
import { loadCore } from '../../wasm/index.ts';

const real = await loadCore();

/** The core, and the name of each of its functions as it is called. */
function watchedCore() {
  const calls = [];
  const watch = (part, path) =>
    Object.fromEntries(
      Object.entries(part).map(([name, member]) => {
        if (typeof member === 'object') return [name, watch(member, `${path}${name}.`)];
        return [
          name,
          typeof member === 'function' ? (...args) => (calls.push(path + name), member(...args)) : member,
        ];
      }),
    );
  const during = (act) => (calls.splice(0), act(), [...calls]);
  return { core: watch(real, ''), during };
}

const subject = (entry) => subjectsOf([entry])[0];

test('a pooled token is offline work, and without a pool it is made anew for every signature', () => {
  const { core, during } = watchedCore();
  const pooled = recordSteps(core, subject({ id: 'ecdsa', messages: 2 }), 1);
  expect(during(pooled.sign)).toEqual(['p256.sign', 'p256.sign']);
  expect(during(pooled.keys.offline.get('ecdsa.token').make)).toContain('p256.tokens');
  expect(during(() => pooled.keys.longTerm.map(({ make }) => make()))).toContain('p256.generate');

  const whole = recordSteps(core, subject({ id: 'ecdsa', messages: 2, poolTokens: 0 }), 1);
  expect(during(whole.sign).filter((call) => call === 'p256.tokens')).toHaveLength(2);
  expect(whole.keys.offline.size).toBe(0);
});

const counted = (work, op) =>
  work.reduce((sum, one) => sum + one.count * (one.op === op ? 1 : counted(one.parts, op)), 0);

// A LoMoS tree proves by itself, where it cannot be watched; TV-HORS hashes salts only as the epoch moves on.
const WATCHABLE = SCHEMES.filter(
  ({ id, backEnd, own }) => !backEnd && !own && !['lomos', 'tv-hors'].includes(id),
);

test.each(WATCHABLE)(
  '$id makes as many calls as it reports, however often a step is repeated',
  ({ id, params }) => {
    const { core, during } = watchedCore();
    const small = 'modulusBits' in params.shape ? { modulusBits: 512 } : {};
    const recorded = recordSteps(core, subject({ id, ...small }), 1);
    for (const step of ['sign', 'verify']) {
      const calls = during(recorded[step]).length;
      expect(during(recorded[step])).toHaveLength(calls);
      expect(calls, step).toBeCloseTo(counted(recorded.work[step], 'core.call'));
    }
  },
);

test('a verifier that accepts everything, or nothing, is caught', () => {
  for (const check of ['ok', 'mac']) {
    const core = { ...real, hash: { ...real.hash, hmacVerify: () => [check] } };
    expect(() => recordSteps(core, subject('hmac'), 1)).toThrow('hmac: its verifier');
  }
});

test('a device that prices neither lanes nor overheads is charged the plain blocks', () => {
  const work = operation('lomos.verify', {}, [...batchHashing(9, 64), ...overhead({ calls: 3 })]);
  const device = deviceById('core-i3');
  expect(quote(device, work)).toMatchObject({ us: quote(device, hashBlocks(18)).us, parts: [{ count: 18 }] });
  const prices = [
    ['sha256.block', 100],
    ['sha256.lanes', 10],
    ['core.call', 1],
  ].map(([op, us]) => ({ op, us }));
  // Eight items take two passes of two blocks, and the ninth goes alone.
  expect(quote(parseProfile({ prices }), work).us).toBe(2 * 100 + 4 * 10 + 3);
});

test('a varied key reaches the schemes that have it, and the others are timed once', () => {
  const vary = [
    { key: 'modulusBits', range: { from: 1024, to: 1536 } },
    { key: 'ra.bits', values: [8, 16] },
  ];
  const { subjects, suites } = planBench({ schemes: ['ra', 'rsa', 'hmac'], vary });
  expect(suites.map(({ id }) => id)).toEqual(['schemes']);
  expect(subjects.map(({ scheme, chosen }) => [scheme.id, ...Object.values(chosen)].join(' '))).toEqual([
    ...['1024 8', '1024 16', '1536 8', '1536 16'].map((varied) => `ra essential ${varied}`),
    ...['rsa 1024', 'rsa 1536', 'hmac'],
  ]);
  const refused = (key, values) => expect(() => planBench({ schemes: ['rsa'], vary: [{ key, values }] }));
  refused('modulusBit', [1024]).toThrow('did you mean modulusBits?');
  refused('modulusBits', [1000]).toThrow('rsa.modulusBits: 1000 is not one of');
});

test('a scheme with a choice of coverage is timed on the essential bits unless told otherwise, and says so', () => {
  for (const { scheme, chosen, params } of subjectsOf()) {
    const coverage = 'coverage' in scheme.params.shape ? 'essential' : undefined;
    expect([chosen.coverage, params.coverage], scheme.id).toEqual([coverage, coverage]);
  }
  expect(subject({ id: 'lomos', coverage: 'whole' }).params.coverage).toBe('whole');
});
