import { describe, expect, test } from 'vitest';
import { report } from '../../cli/report.ts';
import { parseRequirement } from '../../sim/features/conditions/requirement.ts';
import { byScheme, observed, observedPreset } from './support.ts';

const run = (keys) => observed({ durationS: 1, ...keys }, { observe: undefined }).result;
const said = ({ verdict }) => `${verdict.headline} ${verdict.detail}`;
const reasons = ({ lanes }) => Object.fromEntries(lanes.map((lane) => [lane.scheme, lane.cannotWin?.id]));
const essential = (id) => ({ id, coverage: 'essential' });

describe('who may win', () => {
  test('the default race says that the group MAC is fastest but forgeable, and that all bits are covered', () => {
    const result = run({ durationS: 3 });
    expect(result.lanes.map(({ coveredBits }) => coveredBits)).toEqual([0, 'all', 'all', 'all', 'all']);
    expect(result.verdict.winner).toBe('LoMoS');
    expect(result.verdict.detail).toMatch(
      /^Group HMAC is the fastest at .*, but any subscriber can forge it\. LoMoS wins .* Every signed lane covers all bits\./,
    );
    expect(report(result).join('\n')).toMatch(/^LoMoS +wins .* 100%$/m);
  });

  test('a partial lane is badged and loses to a slower one that covers everything', () => {
    const result = run({ deadlineMs: 50, schemes: ['none', 'ecdsa', essential('lomos')] });
    expect(reasons(result)).toEqual({ none: 'unsigned', ecdsa: undefined, lomos: 'partial-coverage' });
    expect(result.verdict.winner).toBe('ECDSA');
    expect(result.lanes[2].label).toBe('LoMoS');
    expect(said(result)).toMatch(/LoMoS \(32 bits\) is the fastest at .*, but it covers only 32 bits/);
    expect(report(result).join('\n')).toMatch(/^LoMoS \(32 bits\) +covers only 32 bits/m);
  });

  test('neither a weak lane nor a broken one wins', () => {
    const result = run({ deadlineMs: 50, schemes: ['ecdsa', { id: 'rsa', modulusBits: 512 }, 'hash-list'] });
    expect(reasons(result)).toEqual({ ecdsa: undefined, rsa: 'weak', 'hash-list': 'broken' });
    expect(result.verdict.winner).toBe('ECDSA');
  });

  test('a lane that was deceived does not win', () => {
    const result = run({
      schemes: ['hmac', essential('lomos')],
      interventions: [{ atS: 0.3, kind: 'tamper', field: 'high-counter' }],
    });
    expect(reasons(result)).toEqual({ hmac: undefined, lomos: 'deceived' });
    expect(said(result)).toContain('a false counter makes them look old');
  });

  test('a group key wins only where no stream has a second receiver', () => {
    const schemes = ['hmac-group', 'ecdsa'];
    const four = run({ schemes });
    expect(four.verdict.winner).toBeNull();
    expect(said(four)).toMatch(
      /Group HMAC is the fastest at .*, but any subscriber can forge it\. No scheme wins\./,
    );
    const two = run({ schemes, bays: 2 });
    expect(two.verdict.winner).toBe('Group HMAC');
    expect(said(two)).toContain('No stream has a second receiver');
  });
});

describe('the end of a run', () => {
  const schemes = [{ id: 'tesla', intervalMs: 400 }];

  test('fails no delivery whose deadline has not come', () => {
    const [lane] = run({ schemes, deadlineMs: 2000 }).lanes;
    expect(lane.outcomes.onTime).toBe(lane.expected);
  });

  test('waits for a stream’s own deadline too', () => {
    const { id } = run({ schemes, durationS: 0.01 }).lanes[0].streams[0];
    const [stream] = run({ schemes, streams: [{ id, deadlineMs: 2000 }] }).lanes[0].streams;
    expect(stream.outcomes.onTime).toBe(stream.expected);
  });
});

describe('a lane with no deliveries or no attack to measure', () => {
  const schemes = ['hmac'];
  const silent = run({ schemes, faultsPerS: 0, durationS: 0.001 });
  const allLost = run({ schemes, lossPercent: 100 });
  const breaches = (condition, result) => parseRequirement(condition, result)(result.lanes);

  test('means over no message or no delivery are null', () => {
    expect(silent.lanes[0]).toMatchObject({ deliveryRatio: null, authBytesPerMessage: null });
    expect(allLost.lanes[0]).toMatchObject({ deliveryRatio: 0, authBytesPerMessage: 96 });
    expect(new Set(Object.values(allLost.lanes[0].phasesUs))).toEqual(new Set([null]));
    expect([silent.verdict.winner, allLost.verdict.winner]).toEqual([null, null]);
    expect(report(silent).join('\n')).not.toMatch(/NaN|null|\b0 µs/);
  });

  test.each([
    ['outcomes.late=0', allLost],
    ['phasesUs.verify<1ms', allLost],
    ['runsDryAtS>60', allLost],
    ['outcomes.lost=0', silent],
  ])('%s fails on a lane that verified nothing', (condition, result) => {
    expect(breaches(condition, result)).toEqual([expect.stringContaining('it verified nothing')]);
  });

  test('what such a lane did count can still be required', () => {
    expect(breaches('outcomes.lost>0', allLost)).toEqual([]);
  });

  test('a forgery that is lost is no defence, in the verdict or in a requirement', () => {
    const lossy = { schemes: ['none'], seed: 2, lossPercent: 30 };
    const result = run({ ...lossy, interventions: [{ atS: 0.5, kind: 'forge' }] });
    expect(result.lanes[0].attacks).toMatchObject([
      { sent: 1, unchecked: true, refused: { 'link-loss': 3 } },
    ]);
    expect(said(result)).toContain('nothing was checked, because frames are lost on the links');
    expect(said(result)).not.toContain('No scheme accepts');
    expect(breaches('forged.accepted=0', result)).toEqual([expect.stringContaining('no attack reached')]);
  });

  test('a run with no attack does not show that none is accepted', () => {
    expect(breaches('forged.accepted=0', run({ schemes }))).toEqual([
      expect.stringContaining('no attack reached'),
    ]);
  });

  test('a forgery that is checked and refused meets that requirement', () => {
    const result = run({ schemes, interventions: [{ atS: 0.5, kind: 'forge' }] });
    expect(breaches('forged.accepted=0', result)).toEqual([]);
  });
});

test('TESLA’s keys reach vehicles that stand still, and one that has driven away is said to wait for its key', () => {
  const keys = { vehicles: 10, deadlineMs: 2000, schemes: [{ id: 'tesla', intervalMs: 400 }] };
  const causesIn = (preset) => observedPreset(preset, keys).result.lanes[0].causes.map(({ cause }) => cause);
  expect(causesIn('v2v-line').filter((cause) => ['awaiting-key', 'unchecked'].includes(cause))).toEqual([]);
  expect(causesIn('highway')[0]).toBe('awaiting-key');
});

describe('attacks', () => {
  test('routes that an attacking AS withholds count for neither side of the deadline', () => {
    const keys = { schemes: ['none', 'ecdsa'], interventions: [{ atS: 0, kind: 'tamper' }] };
    const { result } = observedPreset('bgpsec', keys);
    expect(result.lanes[1].causes).toEqual([{ outcome: 'lost', cause: 'withheld', count: 2 }]);
    expect(result.verdict.winner).toBe('ECDSA');
  });

  const replayed = (keys) =>
    run({
      schemes: ['hmac'],
      durationS: 3,
      faultsPerS: 0,
      interventions: [
        { atS: 1, kind: 'trip', bay: 1 },
        { atS: 1.002, kind: 'replay' },
      ],
      ...keys,
    });

  test('a replay that only fills a gap deceives no one', () => {
    const result = replayed({ lossPercent: 10 });
    expect(result.lanes[0].attacks[0]).toMatchObject({ accepted: 0, firstCopies: { deliveries: 1 } });
    expect(result.lanes[0].attacks[0].effects).toEqual({});
    expect(said(result)).toMatch(
      /fills a gap: 1 receiver that had lost the original gets the genuine message/,
    );
  });

  test('a replay deceives a receiver that has accepted the original', () => {
    const result = replayed({ freshnessCheck: false });
    expect(result.lanes[0].cannotWin.id).toBe('deceived');
    expect(result.verdict.headline).toBe('HMAC accepts the adversary’s messages.');
  });

  test('an altered delivery is neither a miss nor on time', () => {
    const result = run({ schemes: ['none', 'hmac'], interventions: [{ atS: 0.3, kind: 'tamper' }] });
    const { none, hmac } = byScheme(result);
    expect(hmac.outcomes.rejected).toBe(3);
    expect(hmac.altered).toEqual({ deliveries: 3, onTime: 0 });
    expect(none.altered).toEqual({ deliveries: 3, onTime: 3 });
    expect(said(result)).toContain('Every scheme meets the 2 ms deadline on every trip');
    expect(result.verdict.winner).toBe('HMAC');
  });
});

describe('the cause that is named', () => {
  const samples = (keys) => observedPreset('substation-sv', { durationS: 0.6, ...keys }).result;

  test('is not the one altered message among many unsafe ones', () => {
    const { verdict } = run({
      schemes: [{ id: 'tesla', intervalMs: 0.05 }],
      durationS: 0.3,
      interventions: [{ atS: 0.1, kind: 'tamper' }],
    });
    expect(verdict.headline).toMatch(/: they arrive after their key may have been disclosed\.$/);
  });

  test('is the empty reserve, and not the burst that follows it', () => {
    const schemes = [{ ...essential('lomos'), height: 14 }];
    const { verdict } = samples({ schemes, durationS: 1, pricesUs: { 'lomos.leaf': 20 } });
    expect(verdict.headline).toContain('its leaves run out after');
    expect(verdict.headline).not.toContain('network');
  });

  test('includes the messages that are never signed, when verifying is too slow as well', () => {
    expect(samples({ schemes: ['ecdsa'] }).verdict.headline).toMatch(
      /verifying alone takes 2\.5 ms, and its tokens run out after .*, so \d+% are never signed/,
    );
  });

  test('is a code that is too wide, for leaves but not for tokens', () => {
    const { verdict } = samples({ durationS: 0.2, schemes: [{ id: 'lomos', height: 14 }, 'ra'] });
    const text = said({ verdict });
    expect(text).toMatch(
      /LoMoS misses[^.]*: its code is too wide to sustain \(a message takes \d{3} leaves, and the sender can make 2\d\)/,
    );
    expect(text).toMatch(/RA misses.*?: its tokens run out/);
  });

  test('includes the long form where it makes a lane late, but not where tokens run out in either form', () => {
    const schemes = [{ id: 'ra', coverage: 'hashed' }];
    expect(run({ schemes }).verdict.headline).toContain('every message takes the long form');
    const dry = run({ schemes: [{ ...schemes[0], poolTokens: 1 }], deadlineMs: 10, faultsPerS: 70 });
    expect(dry.verdict.headline).toMatch(/: its tokens run out/);
  });

  test('is not movement where nothing moves', () => {
    const keys = { schemes: ['none'], propagation: 'fading', spacingM: 260 };
    expect(observedPreset('adhoc-demonstrator', keys).result.verdict.headline).toMatch(
      /: the receiver is out of range\.$/,
    );
  });
});
