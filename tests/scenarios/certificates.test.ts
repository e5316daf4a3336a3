import { sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { deliveriesIn, observed, observedPreset, packetsIn, setupOf } from './support.ts';

/** Two standing vehicles, 100 m apart, on a radio that is fast enough to lose nothing. */
const PAIR = {
  kind: 'vehicular',
  road: 'line',
  vehicles: 2,
  lengthM: 100,
  warmupS: 0,
  durationS: 1,
  brakesPerS: 0,
  jitterMs: 0,
  standard: '802.11a',
  rateMbps: 54,
  crypto: 'modelled',
};
const PRICES = {
  'ecdsa.verify': 2000,
  'ml-dsa.verify': 700,
  'falcon.verify': 300,
  'falcon.sign': 1,
  'ml-dsa.sign': 1,
};
const heldUs = (seen) => deliveriesIn(seen).flatMap(({ phases }) => (phases?.held ? phases.held / 1000 : []));

describe('a lane pays for its own certificate, in bytes and in time', () => {
  test.each([
    [{ id: 'ecdsa' }, 'ecdsa', 33 + 64, 2000],
    [{ id: 'ml-dsa' }, 'ml-dsa', 1312 + 2420, 700],
    [{ id: 'ml-dsa', level: 87 }, 'ml-dsa', 2592 + 4627, 700],
    [{ id: 'falcon' }, 'falcon', 897 + 666, 300],
    [{ id: 'falcon', degree: 1024, issuer: 'ml-dsa' }, 'ml-dsa', 1793 + 4627, 700],
    [{ id: 'ml-dsa', issuer: 'ecdsa' }, 'ecdsa', 1312 + 64, 2000],
    [{ id: 'declared', postQuantum: true, signatureBytes: 500 }, 'declared', 32 + 500, 100],
    [{ id: 'ecdsa', certificateForm: 'implicit' }, 'ecdsa', 33, 1600],
    [{ id: 'ecdsa', certificateForm: 'hybrid' }, 'ml-dsa', 33 + 64 + 2420, 2700],
    [{ id: 'ecdsa', certificateForm: 'hybrid', issuer: 'falcon' }, 'falcon', 33 + 64 + 666, 2300],
  ])('%j', (lane, issuer, keyAndSignatures, checkUs) => {
    const { result, seen } = observed({ ...PAIR, certificateEvery: 1, pricesUs: PRICES, schemes: [lane] });
    const [{ certificate, controlBytesPerMessage }] = result.lanes;
    expect(certificate).toMatchObject({ issuer, bytes: 6 + keyAndSignatures, checkUs });
    expect(controlBytesPerMessage).toBe(29 + 6 + keyAndSignatures);
    expect(heldUs(seen[0])).toEqual([checkUs, checkUs]);
  });

  test('a newcomer to an ad hoc network floods it', () => {
    const keys = { kind: 'adhoc', layout: 'line', hops: 2, joiners: 1, durationS: 2, crypto: 'modelled' };
    const [{ joins }] = observed({ ...keys, schemes: ['falcon'] }).result.lanes;
    expect(joins.bytes / joins.messages).toBe(283 + 897 + 666);
  });

  test('a router fetches it', () => {
    const schemes = ['ecdsa', { id: 'ecdsa', issuer: 'ml-dsa' }];
    const { lanes } = observedPreset('bgpsec', { announcements: 1, schemes }).result;
    expect(lanes.map(({ certificate }) => certificate.bytes)).toEqual([32 + 33 + 64, 32 + 33 + 2420]);
    expect(lanes[1].controlBytesPerMessage).toBeGreaterThan(lanes[0].controlBytesPerMessage + 1000);
    expect(lanes[1].prices.map(({ op }) => op)).toContain('ml-dsa.verify');
  });
});

test('a lane’s issuer replaces the scenario’s, and a classical one over a post-quantum lane is noted', () => {
  const schemes = ['none', 'ml-dsa', { id: 'falcon', issuer: 'auto' }];
  const { lanes, plan } = setupOf({ kind: 'substation', issuer: 'rsa', schemes });
  expect(lanes.map(({ certificate }) => certificate?.issuer)).toEqual([undefined, 'rsa', 'falcon']);
  expect(plan.notes).toEqual([
    'ML-DSA is post-quantum, but a quantum computer could forge its certificates.',
  ]);
});

test('only a P-256 key can have an implicit certificate', () => {
  const { lanes, plan } = setupOf({ ...PAIR, certificateForm: 'implicit', schemes: ['lomos', 'rsa'] });
  expect(lanes.map(({ certificate }) => certificate.form)).toEqual(['implicit', 'explicit']);
  expect(plan.notes.join()).toMatch(/^RSA has explicit certificates/);
  for (const lane of [{ id: 'falcon' }, { id: 'ecdsa', issuer: 'falcon' }])
    expect(() => setupOf({ ...PAIR, schemes: [{ ...lane, certificateForm: 'implicit' }] })).toThrow(
      /schemes\[0\].certificateForm: an implicit certificate needs a P-256 key/,
    );
});

test('fragments go in the first messages of each cycle, and nothing is verified before the last', () => {
  const schemes = [{ id: 'ecdsa', certificateForm: 'hybrid', certificateFragments: 3 }];
  const { result, seen } = observed({ ...PAIR, certificateEvery: 5, staleMs: 150, schemes });
  const messages = packetsIn(seen[0]).flatMap(({ message }) => (message.stream === 0 ? message : []));
  expect(messages.map(({ fragment }) => fragment ?? '-').join('')).toBe('012--012--');
  const [{ controlBytesPerMessage, outcomes, causes }] = result.lanes;
  expect(controlBytesPerMessage).toBeCloseTo(29 + (3 * (2 + 2523 / 3)) / 5);
  // Each vehicle's first message goes stale, and its second waits 100 ms for the third.
  expect(outcomes).toMatchObject({ unverified: 2, late: 2, onTime: 16 });
  expect(causes.map(({ cause }) => cause).sort()).toEqual(['held', 'no-certificate']);
});

test('the verdict names the quickest lane with a post-quantum certificate, unless that is the winner', () => {
  const hybrid = { id: 'ecdsa', label: 'Hybrid', certificateForm: 'hybrid' };
  const detailOf = (...schemes) => observed({ ...PAIR, schemes }).result.verdict.detail;
  expect(detailOf('ecdsa', hybrid, 'ml-dsa')).toContain('post-quantum certificate, Hybrid is the quickest');
  expect(detailOf(hybrid, 'ml-dsa')).not.toContain('post-quantum');
});

describe('a new pseudonym', () => {
  const changing = (pseudonymS, scheme) => {
    const { result, seen } = observed({ ...PAIR, durationS: 6, pseudonymS, schemes: [scheme] });
    const messages = packetsIn(seen[0]).map(({ message }) => message);
    const isFirst = (one) =>
      one === messages.find(({ stream, pseudonym }) => stream === one.stream && pseudonym === one.pseudonym);
    return { lane: result.lanes[0], seen: seen[0], firsts: messages.filter(isFirst) };
  };

  test('sends its certificate at once, and the neighbour checks it', () => {
    const { firsts, seen } = changing(2, 'ecdsa');
    expect(firsts.length).toBeGreaterThanOrEqual(6);
    expect(firsts.every(({ withCertificate }) => withCertificate)).toBe(true);
    expect(heldUs(seen)).toHaveLength(firsts.length);
    expect(changing(0, 'ecdsa').firsts).toHaveLength(2);
  });

  test.each(['lomos', 'hors', 'tv-hors', 'tesla'])('gives %s the same digest in a real run', (id) => {
    const keys = { ...PAIR, beaconsPerS: 2, durationS: 2, pseudonymS: 1, schemes: [id] };
    const [modelled, real] = ['modelled', 'real'].map((crypto) => observed({ ...keys, crypto }).result);
    expect(real.digest).toBe(modelled.digest);
    expect(real.lanes[0].outcomes).toMatchObject({ rejected: 0, unverified: 0, lost: 0 });
  });

  test.each(['tesla', 'tv-hors'])('costs %s new chains, and no message', (id) => {
    const [kept, changed] = [0, 2].map((pseudonymS) => changing(pseudonymS, id).lane);
    const checks = changing(2, 'ecdsa').firsts.length - 2;
    const checksMs = (checks * changed.certificate.checkUs) / 1000;
    expect(sum(changed.cpuMs) - checksMs).toBeGreaterThan(1.1 * sum(kept.cpuMs));
    expect(changed.outcomes.onTime).toBe(changed.expected);
  });

  test('signs under new roots, which cost the processor and lose no message', () => {
    const scheme = { id: 'lomos', coverage: 'essential', height: 12 };
    const [kept, changed] = [0, 2].map((pseudonymS) => changing(pseudonymS, scheme));
    const trees = ({ seen }) =>
      new Set(
        packetsIn(seen).map(({ message, authenticator }) => `${message.stream} ${authenticator.header.tree}`),
      );
    expect([trees(kept).size, trees(changed).size]).toEqual([2, changed.firsts.length]);
    expect(sum(changed.lane.cpuMs)).toBeGreaterThan(2 * sum(kept.lane.cpuMs));
    expect(changed.lane.outcomes.onTime).toBe(changed.lane.expected);
  });
});
