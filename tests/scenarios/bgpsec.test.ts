import { describe, expect, test } from 'vitest';
import { crossovers } from '../../sim/kinds/bgpsec/wording.ts';
import { pathAttributeBytes, signedMessage } from '../../sim/kinds/bgpsec/wire.ts';
import { fetchKeys, newKeyCache } from '../../sim/kinds/bgpsec/key-cache.ts';
import { STEPS } from '../../sim/run/lane.ts';
import { timeline } from '../../sim/run/playback.ts';
import { expectInvariants } from './invariants.ts';
import { observed, packetsIn, setupOf } from './support.ts';
import { runGraph } from './bgpsec-support.ts';

const eager = (id) => ({ id, verify: 'eager' });
const lanesOf = (keys) => observed({ kind: 'bgpsec', ...keys }, { observe: undefined }).result.lanes;
const chain = (ases) => Array.from({ length: ases - 1 }, (_, i) => `${i + 1}|${i + 2}|-1\n`).join('');

describe('sizes', () => {
  test('a real aggregate has 2304 + 129n bits, and is shorter than raw ECDSA from seven signers', async () => {
    const seen = [[], []];
    const keys = { crypto: 'real', announcements: 1, schemes: ['lazy-aggregate', 'ecdsa'] };
    const { result } = await runGraph(chain(9), keys, (lane, mark) => seen[lane].push(mark));
    const [aggregate, ecdsa] = seen.map((marks) =>
      packetsIn(marks).map(({ authenticator }) => authenticator.bytes.length),
    );
    const signers = [1, 2, 3, 4, 5, 6, 7, 8];
    expect(aggregate).toEqual(signers.map((n) => Math.ceil((2304 + 129 * n) / 8)));
    expect(signers.filter((n) => aggregate[n - 1] < ecdsa[n - 1])).toEqual([7, 8]);
    for (const lane of result.lanes) expect(lane.relays).toEqual(signers.map(() => 1));
    expect(crossovers(result.lanes)).toEqual([{ shorter: 'Lazy aggregate', longer: 'ECDSA', hops: 7 }]);
  });

  test('the attribute and the signed bytes follow RFC 8205', () => {
    expect([1, 2, 5].map((n) => pathAttributeBytes(n, 72 * n))).toEqual([109, 209, 509]);
    expect(Buffer.from(signedMessage(258, [64496, 65536], 65537)).toString('hex')).toBe(
      ['00010001', '010000010000', '01000000fbf0', '01', '0001', '01', '180a0102'].join(''),
    );
  });
});

describe('the longest update', () => {
  const lost = ({ causes }) => causes.filter(({ outcome }) => outcome === 'lost');

  test('ML-DSA passes 4,096 bytes at two signers, so it reaches only the owner’s neighbour and cannot win', async () => {
    const { result } = await runGraph(chain(4), { announcements: 1, schemes: ['ml-dsa', 'ecdsa'] });
    const [long, short] = result.lanes;
    expect(long.pathBytes.slice(0, 2)).toMatchObject([{ fits: true }, { attribute: 4905, fits: false }]);
    expect(long).toMatchObject({ expected: 3, outcomes: { onTime: 1 }, updates: 1, tooLong: 1 });
    expect(lost(long)).toMatchObject([{ cause: 'too-long', count: 2 }]);
    expect(short).toMatchObject({ outcomes: { onTime: 3 }, tooLong: 0 });
    expect(result.verdict.winner).toBe('ECDSA');
    expect(result.verdict.detail).toContain('a path of 2 signers does not fit a BGP message');
  });

  test('extended messages carry the same paths', async () => {
    const keys = { announcements: 1, schemes: ['ml-dsa'], extendedMessages: true };
    const [lane] = (await runGraph(chain(4), keys)).result.lanes;
    expect(lane).toMatchObject({ outcomes: { onTime: 3 }, tooLong: 0 });
  });

  test('a dump leaves out the routes that do not fit, and each of them is lost', async () => {
    const { result } = await runGraph('1|3|-1\n2|3|-1\n', {
      announcements: 1,
      dumpRoutes: 200,
      dumpHops: 2,
      schemes: ['ml-dsa', 'ecdsa'],
      interventions: [{ kind: 'fail-link', atS: 1 }],
    });
    const [long, short] = result.lanes;
    const withOneSigner = short.relays[0];
    expect(withOneSigner).toBeLessThan(150);
    expect([long.expected, long.relays]).toEqual([short.expected, [withOneSigner]]);
    expect(lost(long)).toMatchObject([{ cause: 'too-long', count: short.expected - withOneSigner }]);
  });

  test.each(['forge', 'flood'])('the adversary is held to the same limit (%s)', (kind) => {
    const [{ attacks }] = lanesOf({ schemes: ['ml-dsa'], interventions: [{ kind, atS: 1 }] });
    expect(attacks).toMatchObject([{ sent: 0, idle: 'its update would be longer than BGP allows' }]);
  });
});

describe('lazy and eager verification', () => {
  test('along a chain, times are the sums worked out by hand', async () => {
    const { result } = await runGraph(chain(4), {
      announcements: 1,
      linkMbps: 100_000,
      schemes: ['ecdsa', eager('ecdsa')],
    });
    const [lazy, first] = result.lanes;
    // Three hops take 2.3 ms to sign and 10 ms to travel. Keys take 100 ms, and each signature or certificate 2.8 ms.
    expect(lazy.convergenceUs.max).toBeCloseTo(3 * 12_300, 0);
    expect(lazy.latencyUs.max).toBeCloseTo(3 * 12_300 + 100_000 + 6 * 2800, 0);
    expect(lazy.unverifiedUse).toMatchObject({ routes: 3, forUs: { max: 100_000 + 6 * 2800 } });
    expect(first.convergenceUs.max).toBeCloseTo(3 * 112_300 + 12 * 2800, 0);
    expect([first.unverifiedUse.routes, first.keyFetches]).toEqual([0, 6]);
  });

  test.each([
    ['ecdsa', 'lazy'],
    ['ecdsa', 'eager'],
    ['rsa', 'eager'],
  ])('with %s, a %s router checks the certificate of each key that it fetches, once', async (id, verify) => {
    const keys = { announcements: 2, keyFetchMs: 0, schemes: [{ id, verify }] };
    const [cold, warm] = await Promise.all(
      ['cold', 'warm'].map(
        async (keyCache) => (await runGraph(chain(2), { ...keys, keyCache })).result.lanes[0],
      ),
    );
    expect([cold.keyFetches, warm.keyFetches]).toEqual([1, 0]);
    expect(cold.latencyUs.max - warm.latencyUs.max).toBeCloseTo(2800, 3);
    expect(cold.latencyUs.mean - warm.latencyUs.mean).toBeCloseTo(2800 / 2, 3);
    expect(cold.prices.map(({ op }) => op)).toContain('ecdsa.verify');
  });

  test.each([1, 2, 3])(
    'with cold caches lazy converges sooner, by nothing once checks are free (seed %i)',
    (seed) => {
      const gaps = [1, 0.1, 0.001, 0].map((share) => {
        const [lazy, first] = lanesOf({
          seed,
          schemes: ['lazy-aggregate', eager('lazy-aggregate')],
          keyFetchMs: 100 * share,
          pricesUs: { 'lazy-aggregate.verify': 300 * share, 'ecdsa.verify': 2800 * share },
        });
        return first.convergenceUs.mean - lazy.convergenceUs.mean;
      });
      expect(gaps[0]).toBeGreaterThan(200_000);
      expect(gaps[1]).toBeLessThan(gaps[0] / 4);
      expect(Math.abs(gaps[2])).toBeLessThan(gaps[0] / 20);
      expect(gaps[3]).toBe(0);
    },
  );

  test('a scheme that must verify first stays eager and is said to, and one without paths is refused', () => {
    const { result } = observed({
      kind: 'bgpsec',
      verify: 'lazy',
      schemes: ['none', 'lmrs', 'lazy-aggregate'],
    });
    expect(result.lanes.map(({ verifies }) => verifies)).toEqual(['never', 'eager', 'lazy']);
    expect(result.verdict.detail).toContain('LMRS must verify before signing');
    expect(() => setupOf({ kind: 'bgpsec', schemes: ['hmac'] })).toThrow(
      'every AS on a path adds its own signature',
    );
    expect(() => setupOf({ kind: 'bgpsec', schemes: [{ id: 'rsa', verify: 'never' }] })).toThrow(
      'schemes[0].verify',
    );
  });

  test('a cache keeps to its size and spares a key in use, and a warm one fetches only what it lacks', () => {
    const cache = newKeyCache();
    const cold = { keyCache: 'cold', cacheKeys: 3, keyFetchMs: 1 };
    const fetched = [[1, 2, 3], [1], [4], [1], [2]].map(
      (owners, i) => fetchKeys(cache, owners, i, cold).fetched,
    );
    expect([fetched, cache.held.length]).toEqual([[3, 0, 1, 0, 1], 3]);
    expect(fetchKeys(newKeyCache(), [2, 3], 5, { ...cold, keyCache: 'warm' })).toEqual({
      readyAt: 1_000_005,
      fetched: 1,
    });
    expect(lanesOf({ keyCache: 'warm', schemes: ['rsa'] })[0]).toMatchObject({
      keyFetches: 0,
      phasesUs: { held: 0 },
    });
  });
});

describe('a table dump', () => {
  const dump = { announcements: 1, dumpRoutes: 5000, interventions: [{ kind: 'fail-link', atS: 1 }] };

  test('takes as long as its signatures, and a lazy router passes it on before it verifies', async () => {
    const { result } = await runGraph('1|3|-1\n2|3|-1\n3|4|-1\n', {
      ...dump,
      dumpHops: 1,
      keyCache: 'warm',
      drainS: 60,
      schemes: ['ecdsa', eager('ecdsa')],
    });
    const [lazy, first] = result.lanes;
    expect(lazy.recoveryUs / 1e6).toBeCloseTo(5000 * 0.0023, 1);
    expect(first.recoveryUs / 1e6).toBeCloseTo(5000 * (0.0023 + 0.0028), 1);
    expect(lazy.peakBacklog).toBeGreaterThan(4990);
    for (const lane of result.lanes)
      expect(lane).toMatchObject({ sent: 5001, deliveryRatio: 1, converged: true });
  });

  test('that the run cuts short still gives every route an outcome', () => {
    const { result } = observed({ kind: 'bgpsec', ...dump, schemes: ['rsa'] }, { observe: undefined });
    const [{ expected, outcomes, converged, unverifiedUse }] = result.lanes;
    expect([expected, outcomes.onTime + outcomes.lost + outcomes.unverified, converged]).toEqual([
      5029,
      5029,
      false,
    ]);
    expect(outcomes.unverified).toBe(Math.floor((11 - 0.01) / 0.0118));
    expect(unverifiedUse.routes).toBeGreaterThan(outcomes.unverified);
    expect(result.verdict.detail).toContain('the run ends before routes have settled');
  });

  test('keeps a waiting route as one number', () => {
    const { run } = observed(
      { kind: 'bgpsec', ...dump, queueMessages: 10, drainS: 100, schemes: ['ecdsa'] },
      { seekable: true, observe: undefined },
    );
    const { world, ledger, clock } = run.rewind(0, 20e9).state;
    expect(world.measures.backlog.now).toBeGreaterThan(4000);
    expect(ledger.flights.size + clock.pending).toBeLessThan(25);
  });
});

describe('attacks', () => {
  test('the headline names a hijack that lasts only until lazy routers check the route', () => {
    const forged = { kind: 'bgpsec', announcements: 1, interventions: [{ kind: 'forge', atS: 1 }] };
    const headline = (...schemes) =>
      observed({ ...forged, schemes }, { observe: undefined }).result.verdict.headline;
    expect(headline('ecdsa')).toBe('Lazy routers use the false route until its check fails.');
    expect(headline('none', 'ecdsa')).toMatch(/^Only Unsigned accepts.* Lazy routers use/);
    expect(headline('none', eager('ecdsa'))).not.toMatch(/Lazy/);
  });

  const attacked = (kind) =>
    lanesOf({
      announcements: 1,
      schemes: ['none', 'ecdsa', eager('ecdsa')],
      interventions: [{ kind, atS: 1 }],
    });

  test.each(['forge', 'tamper'])(
    '%s: unsigned routers keep the route, lazy ones drop it, eager ones never take it',
    (kind) => {
      const [none, lazy, first] = attacked(kind);
      expect([none, lazy, first].map(({ attacks }) => [attacks[0].sent, attacks[0].accepted])).toEqual([
        [1, 1],
        [1, 0],
        [1, 0],
      ]);
      expect(none.hijack.atEnd).toBeGreaterThan(3);
      expect(lazy.hijack.routers).toBeGreaterThan(3);
      expect(lazy.hijack.atEnd).toBe(0);
      expect(lazy.hijack.forUs.max).toBeLessThan(200_000);
      expect(first.hijack.routers).toBe(0);
      expect(Object.keys(first.attacks[0].refused)).toHaveLength(1);
    },
  );

  test.each(['replay', 'compromise'])('%s: every signature is genuine, so every scheme is fooled', (kind) => {
    for (const { attacks, hijack } of attacked(kind))
      expect([attacks[0].accepted, hijack.atEnd > 0]).toEqual([1, true]);
  });

  test.each(['forge', 'tamper', 'replay', 'compromise'])(
    '%s: the adversary’s route is no intended delivery',
    (kind) => {
      const counts = (lanes) => lanes.map(({ sent, expected, outcomes }) => ({ sent, expected, outcomes }));
      const lanes = attacked(kind);
      expect(counts(lanes)).toEqual(
        counts(lanesOf({ announcements: 1, schemes: ['none', 'ecdsa', eager('ecdsa')] })),
      );
      expect(lanes.map(({ tampered }) => tampered.sent)).toEqual(Array(3).fill(kind === 'tamper' ? 1 : 0));
    },
  );

  describe('tamper with a bit', () => {
    const flipping = async (bits, schemes, keys) => {
      const interventions = bits.map((bit, i) => ({ kind: 'tamper', atS: 1 + i / 20, as: 2, bit }));
      return (
        await runGraph('2|1|-1\n3|2|-1\n4|3|-1\n', {
          announcements: 1,
          seed: 1,
          schemes,
          interventions,
          ...keys,
        })
      ).result.lanes;
    };

    test('no bit of the owner’s 18 bytes can be changed', async () => {
      for (let first = 0; first < 144; first += 48) {
        const bits = Array.from({ length: 48 }, (_, i) => first + i);
        const [none, ecdsa] = await flipping(bits, ['none', eager('ecdsa')], { crypto: 'modelled' });
        expect(none.tampered).toEqual({ sent: 48, accepted: 48 });
        expect(ecdsa.tampered).toEqual({ sent: 48, accepted: 0 });
        expect(ecdsa.attacks.map(({ refused }) => refused)).toEqual(Array(48).fill({ equation: 1 }));
      }
    });

    test.each(['real', 'modelled'])(
      'lazy routers pass the route on, and all drop it again (%s)',
      async (crypto) => {
        const schemes = ['ecdsa', { id: 'lazy-aggregate', modulusBits: 512 }];
        for (const { tampered, hijack } of await flipping([143], schemes, { crypto }))
          expect([tampered.accepted, hijack.routers, hijack.atEnd]).toEqual([0, 2, 0]);
      },
    );
  });

  test('a lazy router that takes a false route twice is one hijacked route', () => {
    const [{ attacks, hijack }] = lanesOf({
      schemes: ['ecdsa'],
      interventions: [{ kind: 'forge', atS: 2.5 }],
    });
    expect([attacks[0].effects.routesHijacked, hijack.routers]).toEqual([23, 23]);
  });

  test('an AS whose forgery was refused can still leak its genuine route', () => {
    const interventions = ['forge', 'compromise'].map((kind, i) => ({ kind, atS: 1 + i }));
    const [{ attacks }] = lanesOf({ announcements: 1, schemes: [eager('ecdsa')], interventions });
    expect(attacks.map(({ sent, accepted }) => [sent, accepted])).toEqual([
      [1, 0],
      [1, 1],
    ]);
  });

  test('an attack with nobody to tell is said to do nothing, and not to be refused', () => {
    const interventions = [{ kind: 'compromise', atS: 2.5 }];
    const [{ attacks }] = lanesOf({ ases: 8, schemes: ['none'], interventions });
    expect(attacks).toMatchObject([{ sent: 0, idle: expect.stringContaining('no neighbour to tell') }]);
  });

  test('a flood holds up an eager router’s routes, and only a lazy router’s verdicts', () => {
    const interventions = [{ kind: 'flood', atS: 1, as: 3, neighbor: 1, perS: 1000 }];
    const [lazy, first] = lanesOf({ schemes: ['ecdsa', eager('ecdsa')], interventions });
    expect(lazy.convergenceUs.max).toBeLessThan(200_000);
    expect(first.convergenceUs.max).toBeGreaterThan(5e6);
    for (const { attacks, outcomes } of [lazy, first])
      expect([attacks[0].sent, attacks[0].accepted, outcomes.late > 0]).toEqual([2000, 0, true]);
  });

  test.each([
    [{ kind: 'forge', as: 99 }, 'interventions[0].as: the graph has no AS 99'],
    [{ kind: 'fail-link', as: 1, neighbor: 30 }, 'by then AS 1 has no link to AS 30'],
    [{ kind: 'fail-link', neighbor: 1 }, 'interventions[0].as: is missing'],
    [{ kind: 'forge', as: 1, neighbor: 2 }, 'only fail-link or flood takes this, not forge'],
    [{ kind: 'tamper', bit: 144 }, /interventions\[0\].bit: .*143/],
    [{ kind: 'forge', bit: 1 }, 'only tamper takes this, not forge'],
    [{ kind: 'forge', as: 17 }, 'AS 17 owns the latest prefix'],
  ])('%j is refused', (intervention, message) => {
    expect(() => setupOf({ kind: 'bgpsec', interventions: [{ atS: 0, ...intervention }] })).toThrow(message);
  });
});

test('under every intervention the books balance, and real, modelled and restored runs agree', () => {
  const kinds = ['forge', 'flood', 'tamper', 'fail-link', 'compromise', 'replay'];
  const { lanes } = expectInvariants({
    kind: 'bgpsec',
    ases: 9,
    announcements: 6,
    durationS: 6,
    drainS: 1,
    dumpRoutes: 6,
    dumpHops: 2,
    queueMessages: 2,
    cacheKeys: 3,
    schemes: ['none', eager('ecdsa'), ...['lazy-aggregate', 'lmrs'].map((id) => ({ id, modulusBits: 512 }))],
    interventions: kinds.map((kind, i) => ({
      kind,
      atS: i + (i % 2) / 2,
      ...(kind === 'flood' && { forMs: 20 }),
    })),
  });
  expect(lanes[2].attacks.map(({ accepted }) => accepted)).toEqual([0, 0, 0, 1, 1]);
  expect(lanes[2].series).toHaveLength(STEPS);
});

test('an opened announcement shows its longest route in real bytes', () => {
  const { run, seen, result } = observed(
    { kind: 'bgpsec', announcements: 1, schemes: ['ecdsa'] },
    { seekable: true },
  );
  const { deliveries, sent } = timeline(run, 0, seen[0].find(({ type }) => type === 'hop').about);
  expect(deliveries.map(({ outcome }) => outcome)).toEqual(Array(29).fill('onTime'));
  expect(sent.authenticator.length).toBeGreaterThanOrEqual(64 * result.lanes[0].relays.length);
});
