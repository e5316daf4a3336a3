import { group } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { SCHEMES } from '../../sim/auth/registry.ts';
import { run } from '../../sim/index.ts';
import { presetById } from '../../sim/scenarios/presets.ts';
import { byScheme, deliveriesIn, observed, observedPreset, packetsIn, setupOf } from './support.ts';

const share = ({ outcomes, expected }) => outcomes.onTime / expected;
const lane = (keys) => observed({ kind: 'vehicular', warmupS: 0, brakesPerS: 0, ...keys });
/** Two standing vehicles, 100 m apart. */
const PAIR = { road: 'line', vehicles: 2, lengthM: 100, durationS: 1 };
const FAST_RADIO = { standard: '802.11a', rateMbps: 54 };

test('on the highway, more vehicles sink ECDSA through its verify queue and LoMoS through the channel', async () => {
  const at = (vehicles, durationS) =>
    run('highway', {
      schemes: ['ecdsa', 'lomos'],
      set: { vehicles, durationS, crypto: 'modelled', 'lomos.coverage': 'essential' },
    });
  const few = byScheme(await at(6, 5));
  expect([share(few.ecdsa), share(few.lomos)].map((onTime) => onTime > 0.9)).toEqual([true, true]);

  const crowd = await at(200, 1);
  const { ecdsa, lomos } = byScheme(crowd);
  expect([ecdsa.dominantPhase, lomos.dominantPhase]).toEqual(['queue', 'network']);
  expect(ecdsa.channelLoad).toBeLessThan(0.5);
  expect(lomos.channelLoad).toBeGreaterThan(0.9);
  const sentences = `${crowd.verdict.headline} ${crowd.verdict.detail}`;
  expect(sentences).toMatch(/ECDSA misses [^:]*: [^.]*verify queue/);
  expect(sentences).toMatch(/LoMoS[^.:]* misses [^:]*: [^.]*channel/);
});

test('vehicles that finish a long check together do not then collide on a quiet channel', () => {
  const schemes = [{ id: 'declared', verifyUs: 15_000 }];
  const [{ outcomes, expected, channelLoad, phasesUs }] = lane({
    vehicles: 6,
    lengthM: 300,
    durationS: 3,
    schemes,
  }).result.lanes;
  expect(phasesUs.wait).toBeGreaterThan(1000);
  expect(channelLoad).toBeLessThan(0.1);
  expect(outcomes.lost / expected).toBeLessThan(0.08);
});

test.each(
  SCHEMES.filter(({ isSlow }) => !isSlow)
    .map(({ id }) => id)
    .filter((id) => id !== 'hmac'),
)('%s runs for real between vehicles', (id) => {
  // Were they more frequent, signatures of many frames from the two vehicles would overlap and collide.
  const [result] = lane({
    ...PAIR,
    ...FAST_RADIO,
    beaconsPerS: 2,
    durationS: 2.5,
    device: 'raspberry-pi-4',
    crypto: 'real',
    schemes: [id],
  }).result.lanes;
  expect(result.outcomes.onTime).toBeGreaterThanOrEqual(9);
  expect(result.outcomes.onTime).toBe(result.expected);
});

test('pairwise tags are refused for broadcasts to strangers, but serve a convoy', () => {
  expect(() => setupOf({ kind: 'vehicular', schemes: ['hmac'] })).toThrow(
    /schemes\[0\]: HMAC does not fit this scenario: it needs a key and a tag for each receiver/,
  );
  expect(
    observedPreset('convoy', { durationS: 0.01, schemes: ['hmac'] }).result.lanes[0].authBytesPerMessage,
  ).toBe(6 * 32);
});

describe('a stranger’s root', () => {
  const schemes = [{ id: 'lomos', coverage: 'essential' }];

  test('has to arrive and be checked before its first message is verified', () => {
    const keys = { ...PAIR, ...FAST_RADIO, durationS: 0.3, certificateEvery: 0, schemes };
    const held = deliveriesIn(lane(keys).seen[0]).map(({ phases }) => phases.held > 0);
    expect(held).toEqual([true, true, false, false, false, false]);
  });

  test('is missed in a short run about as often as in a long one', () => {
    const [short, long] = [4, 20].map((durationS) => {
      const [{ causes, expected }] = observedPreset('highway', { vehicles: 10, durationS, schemes }).result
        .lanes;
      return causes.find(({ cause }) => cause === 'no-root').count / expected;
    });
    expect(Math.max(short / long, long / short)).toBeLessThan(2);
  });
});

describe('certificates', () => {
  test('ECDSA adds 93 bytes with a digest, and 196 on every fifth message', () => {
    const added = (certificateEvery) => {
      const [{ authBytesPerMessage, controlBytesPerMessage }] = lane({
        ...PAIR,
        jitterMs: 0,
        certificateEvery,
        schemes: ['ecdsa'],
      }).result.lanes;
      return authBytesPerMessage + controlBytesPerMessage;
    };
    expect([added(0), added(1)]).toEqual([93, 196]);
    expect(added(5)).toBeCloseTo((4 * 93 + 196) / 5);
  });

  /** By stream, the numbers of the messages that carry the certificate. */
  function attached(keys) {
    const messages = packetsIn(lane({ schemes: ['ecdsa'], durationS: 2, ...keys }).seen[0]).map(
      ({ message }) => message,
    );
    const carriers = messages.filter(({ withCertificate }) => withCertificate);
    return [...group(carriers, ({ stream }) => stream).values()].map((own) =>
      own.map(({ serial }) => serial),
    );
  }

  test('by default one goes once 450 ms have passed, and vehicles do not keep step', () => {
    const serials = attached({ vehicles: 10 });
    for (const [first, second, third] of serials) expect([first, third - second]).toEqual([0, 5]);
    expect(new Set(serials.map(([, second]) => second)).size).toBeGreaterThan(2);
    expect(attached({ ...PAIR, durationS: 2, beaconsPerS: 2 })[0]).toEqual([0, 1, 2, 3]);
    expect(attached({ ...PAIR, durationS: 2, beaconsPerS: 2, certificateEvery: 3 })[0]).toEqual([0, 3]);
  });

  test('each follower gets the leader’s with its own first command', () => {
    const convoy = { road: 'convoy', vehicles: 6, lengthM: 100, beaconsPerS: 0, commandsPerS: 50 };
    const [{ outcomes, expected }] = lane({ ...convoy, durationS: 0.5, schemes: ['ecdsa'] }).result.lanes;
    expect([outcomes.onTime, expected]).toEqual([25, 25]);
  });

  test('a first message is held while its certificate is checked, and no later one is', () => {
    const { seen, result } = lane({ ...PAIR, schemes: ['ra'] });
    expect(result.lanes[0].prices.at(-1)).toMatchObject({ op: 'ecdsa.verify', us: 2500 });
    const held = deliveriesIn(seen[0]).map(({ phases }) => phases.held);
    expect(held.filter((ns) => ns > 0)).toEqual([2_500_000, 2_500_000]);
  });

  test('digests from a stranger wait for its certificate, or go stale', () => {
    const [{ causes, latencyUs }] = lane({
      vehicles: 20,
      lengthM: 1000,
      speedMps: 60,
      durationS: 3,
      certificateEvery: 10,
      staleMs: 350,
      schemes: ['ra'],
    }).result.lanes;
    expect(causes.map(({ outcome, cause }) => `${outcome} ${cause}`)).toEqual(
      expect.arrayContaining(['unverified no-certificate', 'late held']),
    );
    expect(latencyUs.max).toBeLessThan(360_000);
  });
});

test('where nothing is verified, no distance is driven meanwhile', () => {
  const [{ travelledM, warnings }] = lane({ ...PAIR, lengthM: 5000, schemes: ['none'] }).result.lanes;
  expect([travelledM.mean, travelledM.max, warnings.travelledMaxM]).toEqual([null, null, null]);
});

test('on demand, only a vehicle close ahead is verified', () => {
  const keys = {
    road: 'convoy',
    vehicles: 4,
    lengthM: 240,
    durationS: 1,
    verify: 'on-demand',
    schemes: ['ecdsa'],
  };
  const { seen, result } = lane(keys);
  const verified = deliveriesIn(seen[0]).filter(({ outcome }) => outcome === 'onTime');
  expect(new Set(verified.map(({ stream, receiver }) => `${stream}>${receiver}`))).toEqual(
    new Set(['0>1', '1>2', '2>3']),
  );
  expect(result.lanes[0]).toMatchObject({ expected: verified.length, deliveryRatio: 1 });
  expect(result.verdict.headline).toBe('ECDSA meets the 100 ms deadline on every message.');
});

test('verifying on demand rescues ECDSA in a crowd', () => {
  const [all, onDemand] = ['all', 'on-demand'].map((verify) =>
    share(lane({ vehicles: 200, warmupS: 1, durationS: 0.5, verify, schemes: ['ecdsa'] }).result.lanes[0]),
  );
  expect(all).toBeLessThan(0.8);
  expect(onDemand).toBeGreaterThan(0.9);
});

test('a brake warning is verified at every hop on its way back, and its phases add up over them', () => {
  const keys = {
    road: 'convoy',
    vehicles: 6,
    lengthM: 1000,
    beaconsPerS: 0,
    durationS: 0.1,
    certificateEvery: 0,
    schemes: ['ecdsa'],
  };
  const { seen, result } = lane({ ...keys, interventions: [{ atS: 0, kind: 'brake', node: 1 }] });
  expect(deliveriesIn(seen[0]).map(({ receiver, phases }) => [receiver, phases.verify / 2_500_000])).toEqual([
    [2, 1],
    [3, 2],
    [4, 3],
    [5, 4],
  ]);
  expect(result.lanes[0]).toMatchObject({ relays: [1, 1, 1, 1], warnings: { expected: 4, onTime: 4 } });
  expect(result.lanes[0].travelledM.max).toBeCloseTo((30 * result.lanes[0].latencyUs.max) / 1e6);
});

test('a warning that no one can relay is lost to those beyond', () => {
  const keys = {
    road: 'convoy',
    vehicles: 3,
    lengthM: 700,
    beaconsPerS: 0,
    durationS: 0.1,
    drainS: 2,
    schemes: ['none'],
  };
  const [{ causes }] = lane({ ...keys, interventions: [{ atS: 0, kind: 'brake' }] }).result.lanes;
  expect(causes).toEqual([{ outcome: 'lost', cause: 'not-relayed', count: 2 }]);
});

test('with fading, delivery falls with distance', () => {
  const [{ byDistance }] = lane({ vehicles: 20, durationS: 3, propagation: 'fading', schemes: ['none'] })
    .result.lanes;
  const [near, far] = [byDistance[0], byDistance.at(-1)].map(({ onTime, expected }) => onTime / expected);
  expect(near).toBeGreaterThan(0.95);
  expect(far).toBeLessThan(0.6);
});

describe('the convoy', () => {
  const { schemes } = presetById('convoy').scenario;

  // 4096 / (3000 − (1 − 3000 × online) / offline), from the HAA paper's stage times. The Tegra's GPU is never idle.
  test.each([
    ['Server CPU', 1.66],
    ['Tegra GPU', 4096 / 3000],
  ])('on the %s the pool runs dry after %d s', (label, expectedS) => {
    const { result } = observedPreset('convoy', {
      durationS: 2,
      schemes: schemes.filter((one) => one.label === label),
    });
    expect(Math.abs(result.lanes[0].runsDryAtS / expectedS - 1)).toBeLessThan(0.01);
  });

  test('the link carries every command, and a command pays the fixed cost of its GPU’s batch', () => {
    const [cpu, gpu] = observedPreset('convoy', { durationS: 0.5, schemes: schemes.slice(2) }).result.lanes;
    expect([cpu, gpu].map(({ outcomes }) => outcomes.onTime)).toEqual([1500, 1500]);
    expect(new Set(cpu.prices.map(({ origin }) => origin))).toEqual(new Set(['published']));
    expect(gpu.prices[0]).toMatchObject({ origin: 'estimated', source: expect.stringMatching(/^Fitted/) });
    // A batch of 224 takes as long as it does on the CPU, and nearly all of that is fixed.
    expect(gpu.phasesUs.sign / (224 * cpu.phasesUs.sign)).toBeCloseTo(0.9, 1);
    expect(gpu.reserve.perMessage).toBe(1);
  });

  test('a Tegra cannot verify all 3000 commands a second', () => {
    const { verdict } = observedPreset('convoy', {
      durationS: 1,
      commandsTo: 'all',
      schemes: schemes.slice(2, 3),
    }).result;
    expect(verdict.headline).toContain('verify queue');
  });
});
