// What RA, LoMoS and TESLA do over time.
import { describe, expect, test } from 'vitest';
import { schemeById } from '../../sim/auth/registry.ts';
import { every, flipped, MS, wire, withPayload } from './wire.ts';

const [ra, lomos, tesla] = ['ra', 'lomos', 'tesla'].map(schemeById);
const DELAY = 100_000;
const twice = (laterNs) => (packet) => [DELAY, laterNs].map((delay) => [packet, delay]);
const waits = ({ at }) => at(1).map(({ phases }) => phases.wait);

describe('RA', () => {
  test('a replay is refused by its nonce while that is remembered, and then by its age', () => {
    expect(wire(ra, {}, { carry: twice(500 * MS) }).play([0]).verdicts).toEqual(['accepted', 'replay']);
    expect(wire(ra, {}, { carry: twice(1500 * MS) }).play([0]).verdicts).toEqual(['accepted', 'stale']);
  });

  test('a bit outside the essential ones is not protected', () => {
    const carry = (packet) => [[withPayload(packet, flipped(packet.message.payload, 2)), DELAY]];
    expect(wire(ra, { coverage: 'essential' }, { carry }).play([0]).verdicts).toEqual(['accepted']);
  });

  test('once the pool is empty, each message waits for the next token', () => {
    const played = wire(ra, { coverage: 'essential', poolTokens: 2 }).play([0, 0, 0, 0]);
    const [, second, third, fourth] = waits(played);
    expect(second).toBeLessThan(0.2 * MS);
    expect(third).toBeGreaterThan(10 * MS);
    expect(fourth - third).toBeGreaterThan(10 * MS);
    expect(played.state.notices).toEqual({ 'reserve-dry': 2 });
  });

  test('a batch of tokens arrives all at once', () => {
    const [, , , , fifth, sixth] = waits(
      wire(ra, { coverage: 'essential', poolTokens: 4, refillTokens: 4 }).play([0, 0, 0, 0, 0, 0]),
    );
    expect(fifth).toBeGreaterThan(42 * MS);
    expect(sixth - fifth).toBeLessThan(0.2 * MS);
  });

  test('no more messages wait than the queue holds', () => {
    const { unsent } = wire(ra, { poolTokens: 1 }, { queueLimit: 2 }).play(every(1, 5));
    expect(unsent).toEqual([3, 4].map((id) => ({ id, cause: 'reserve-dry' })));
  });

  test.each([
    [3, Date.UTC(2026, 11, 31, 23, 59, 59, 900)],
    [2, Date.UTC(2028, 1, 29, 23, 59, 59, 900)],
    [6, Date.UTC(2026, 0, 1, 12, 0, 0, 900)],
  ])('with %d epoch parts, the pool is void when the epoch ends', (epochParts, startMs) => {
    const played = wire(ra, { epochParts }, { startMs }).play([99 * MS, 101 * MS]);
    expect(played.verdicts).toEqual(['accepted', 'accepted']);
    expect(waits(played).map((wait) => wait > 5 * MS)).toEqual([false, true]);
  });
});

describe('LoMoS', () => {
  // A tree of height 6 holds three messages of 16 bits.
  const small = { coverage: 'essential', height: 6, trees: 1 };

  test('each message starts on the last one’s closing BREAK', () => {
    const { packets } = wire(lomos, small).play(every(20, 5));
    const places = packets.map(({ authenticator: { header } }) => `${header.tree}:${header.offset}`);
    expect(places).toEqual(['0:0', '0:17', '0:34', '1:0', '1:17']);
  });

  test('a replay is refused, in the same tree and from an older one', () => {
    expect(wire(lomos, small, { carry: twice(MS) }).play([0]).verdicts).toEqual(['accepted', 'replay']);
    const carry = (packet, i) => (i === 0 ? twice(200 * MS)(packet) : [[packet, DELAY]]);
    expect(wire(lomos, small, { carry }).play(every(20, 4)).verdicts.at(-1)).toBe('old-tree');
  });

  test('a repeated announcement does not let a replay through', () => {
    const carry = (packet, i) => (i === 3 ? twice(300 * MS)(packet) : [[packet, DELAY]]);
    const carryControl = twice(200 * MS);
    expect(wire(lomos, small, { carry, carryControl }).play(every(20, 4)).verdicts.at(-1)).toBe('replay');
  });

  test('a lost message is reported as a gap', () => {
    const carry = (packet, i) => (i === 1 ? [] : [[packet, DELAY]]);
    const { verdicts, state } = wire(lomos, small, { carry }).play(every(20, 3));
    expect([verdicts, state.notices]).toEqual([['accepted', 'accepted'], { gap: 2 }]);
  });

  test('a message is held until a repeat of its root gets through', () => {
    const carryControl = (control, i) => (i < 2 ? [] : [[control, DELAY]]);
    const { at } = wire(lomos, { ...small, announceGapMs: 50 }, { carryControl }).play(every(20, 4));
    expect(at(1).map(({ result, phases }) => [result, phases.held > 80 * MS])).toEqual(
      [false, false, false, true].map((held) => ['accepted', held]),
    );
  });

  test('messages whose root never arrives are given up, not rejected', () => {
    const carryControl = (control) => (control.note.header.tree === 1 ? [] : [[control, DELAY]]);
    const { at } = wire(lomos, small, { carryControl }).play(every(20, 7));
    const results = at(1)
      .toSorted((a, b) => a.message.id - b.message.id)
      .map(({ result }) => result);
    expect(results).toEqual([
      'accepted',
      'accepted',
      'accepted',
      'abandoned',
      'abandoned',
      'abandoned',
      'accepted',
    ]);
  });

  test('a root with a bad signature is not trusted', () => {
    const carryControl = ({ stream, note }) => [
      [{ stream, note: { ...note, bytes: flipped(note.bytes, 20) } }, DELAY],
    ];
    const { verdicts, state } = wire(lomos, small, { carryControl }).play(every(20, 4));
    expect(verdicts).toHaveLength(3);
    expect(state.notices['bad-root']).toBe(6);
  });

  test('an idle sender replaces a tree before it expires, and a proof that is kept too long is refused', () => {
    const carry = (packet, i) => [[packet, i === 0 ? 1100 * MS : DELAY]];
    const played = wire(lomos, { ...small, treeLifeS: 1 }, { carry }).play([0, 1500 * MS]);
    expect(played.verdicts).toEqual(['expired', 'accepted']);
    expect(waits(played)).toEqual([0, 0]);
  });

  test('a sender with no tree left waits for the next', () => {
    expect(waits(wire(lomos, small).play([0, 0, 0, 0])).map((wait) => wait > 2 * MS)).toEqual([
      false,
      false,
      false,
      true,
    ]);
  });
});

describe('TESLA', () => {
  const params = { intervalMs: 10, delayIntervals: 2, clockBoundMs: 1 };
  const after = (ms) => ({ carry: (packet) => [[packet, ms * MS]] });

  test('a message is held until its key is disclosed, two intervals after its own began', () => {
    const [{ at, phases }] = wire(tesla, params)
      .play([3 * MS])
      .at(1);
    expect(at).toBeGreaterThan(20 * MS);
    expect(at).toBeLessThan(20.2 * MS);
    expect(phases.held).toBeGreaterThan(16.9 * MS);
  });

  test('the safety test allows for the clock bound', () => {
    expect(wire(tesla, params, after(18.9)).play([0]).verdicts).toEqual(['accepted']);
    expect(wire(tesla, params, after(19.1)).play([0]).verdicts).toEqual(['unsafe']);
  });

  test('a later message makes up for lost disclosures', () => {
    const { judgements } = wire(tesla, params, { carryControl: () => [] }).play([0, 10 * MS, 500 * MS]);
    expect(
      judgements.filter(({ node }) => node === 1).map(({ message, result }) => [message.id, result]),
    ).toEqual([
      [0, 'accepted'],
      [1, 'accepted'],
    ]);
  });

  test('a key that does not lead back to the commitment is ignored', () => {
    const carryControl = ({ stream, note }) => [
      [{ stream, note: { ...note, bytes: flipped(note.bytes, 9) } }, DELAY],
    ];
    const { verdicts, state } = wire(tesla, params, { carryControl }).play([0]);
    expect([verdicts, state.notices]).toEqual([[], { 'bad-key': 2 }]);
  });
});
