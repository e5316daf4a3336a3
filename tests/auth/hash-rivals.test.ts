// What the hash-based rivals do over time, and whether they charge for the hashing that they really do.
import { describe, expect, test } from 'vitest';
import { schemeById } from '../../sim/auth/registry.ts';
import { SAMPLE_STREAM } from '../../sim/auth/layer/sample-stream.ts';
import { Keyring } from '../../sim/auth/keys/keyring.ts';
import { sha256Blocks } from '../../sim/auth/work.ts';
import { core, every, flipped, MS, payloadOf, wire, withBytes, withPayload } from './wire.ts';

const [hors, tvHors, amortized, multiMac] = ['hors', 'tv-hors', 'amortized', 'multi-mac'].map(schemeById);
const DELAY = 100_000;
const BLOCK_NS = 250_000 / 188;
const losing = (lost) => (sent, i) => (lost(i, sent) ? [] : [[sent, DELAY]]);
const twice = (laterNs) => (packet) => [DELAY, laterNs].map((delay) => [packet, delay]);
const phaseMs = ({ at }, phase) => at(1).map(({ phases }) => Math.round(phases[phase] / MS));
const inOrder = ({ at }) =>
  at(1)
    .toSorted((a, b) => a.message.id - b.message.id)
    .map(({ result, cause }) => cause ?? result);
const traitsOf = (scheme, params) => scheme.traits(scheme.params.parse(params), SAMPLE_STREAM);

describe('HORS', () => {
  test('at the RA paper’s parameters a message shows 200 bytes, and costs a 2560-byte key', () => {
    const { packets, controls } = wire(hors, { batchKeys: 1, announcements: 1 }).play(every(20, 5));
    expect(packets.map(({ authenticator }) => authenticator.size)).toEqual(new Array(5).fill(10 + 200));
    expect(controls.map(({ note }) => note.size)).toEqual(new Array(5).fill(13 + 2560 + 64));
  });

  test('using a key again saves traffic and costs security', () => {
    expect(wire(hors, { batchKeys: 1, announcements: 1, uses: 4 }).play(every(20, 8)).controls).toHaveLength(
      2,
    );
    expect([1, 4, 16].map((uses) => traitsOf(hors, { uses }).securityBits)).toEqual([74, 37, 9]);
  });

  test('a message is held if its key is late, and abandoned if its key is lost', () => {
    const params = { batchKeys: 1, batches: 1, announcements: 1 };
    const late = wire(hors, params, { carryControl: (control) => [[control, 60 * MS]] }).play([0, 20 * MS]);
    expect(late.verdicts).toEqual(['accepted', 'accepted']);
    expect(phaseMs(late, 'held')[1]).toBeGreaterThan(40);
    const lost = wire(hors, params, { carryControl: losing((i) => i === 0) }).play(every(20, 3));
    expect(inOrder(lost)).toEqual(['accepted', 'no-root', 'accepted']);
  });
});

describe('TV-HORS', () => {
  const small = { chains: 200, epochs: 8, epochMs: 20, graceMs: 10, clockBoundMs: 1 };
  const after = (ms) => ({ carry: (packet) => [[packet, ms * MS]], endNs: 200 * MS });

  test('a sender signs v messages in an epoch, and the rest wait for the next', () => {
    const played = wire(tvHors, { ...small, perEpoch: 2 }, after(0.1)).play(new Array(5).fill(5 * MS));
    expect(phaseMs(played, 'wait')).toEqual([0, 0, 15, 15, 35]);
    expect(played.state.notices).toEqual({ 'reserve-dry': 3 });
  });

  test('a message must arrive within the grace, less the clock bound', () => {
    expect(wire(tvHors, small, after(28.9)).play([0]).verdicts).toEqual(['accepted']);
    expect(wire(tvHors, small, after(29.1)).play([0]).verdicts).toEqual(['unsafe']);
  });

  test('a replay within the grace is refused, though a later epoch has begun', () => {
    const carry = (packet, i) => (i === 0 ? twice(10 * MS)(packet) : [[packet, DELAY]]);
    const { verdicts } = wire(tvHors, small, { carry, endNs: 200 * MS }).play([15 * MS, 21 * MS]);
    expect(verdicts).toEqual(['accepted', 'accepted', 'replay']);
  });

  test('each skipped layer costs a hash for the salt and one for each value', () => {
    const blocks = (ms) =>
      Math.round(wire(tvHors, small, after(0.1)).play([ms * MS]).judgements[0].phases.verify / BLOCK_NS);
    expect([0, 20, 140].map(blocks)).toEqual([1, 2, 8].map((layers) => 1 + 13 * layers));
  });

  test('new chains are announced as the old ones end, and without them nothing is verified', () => {
    const play = (carryControl) =>
      wire(tvHors, { ...small, announcements: 1 }, { carryControl, endNs: 600 * MS }).play(every(160, 4));
    const { verdicts, controls } = play(losing(() => false));
    expect(verdicts).toEqual(new Array(4).fill('accepted'));
    expect(controls.map(({ note }) => note.size)).toEqual(new Array(3).fill(13 + 16 + 200 * 6 + 64));
    expect(inOrder(play(losing((i) => i === 0)))).toEqual(['accepted', 'accepted', 'no-root', 'accepted']);
  });

  test('one epoch gives the RA paper’s 54 bits of security, which short values and the grace period reduce', () => {
    const bits = (params) => traitsOf(tvHors, params).securityBits;
    expect([{ graceMs: 0, valueBits: 80 }, { graceMs: 0 }, {}].map(bits)).toEqual([54, 48, 42]);
  });
});

describe('an amortized signature', () => {
  const block = { blockPackets: 4, flushMs: 100 };

  test('packets wait until their block is full or its time is up, and only the first pays for the signature', () => {
    const played = wire(amortized, block).play(every(10, 5));
    const [signing] = phaseMs(played, 'sign');
    expect(phaseMs(played, 'sign')).toEqual([signing, 0, 0, 0, signing]);
    expect(phaseMs(played, 'wait')).toEqual([30, 20 + signing, 10 + signing, signing, 100]);
    expect(played.at(1).map(({ phases }) => phases.verify > 2.5 * MS)).toEqual([
      true,
      false,
      false,
      false,
      true,
    ]);
    expect(played.packets.map(({ authenticator }) => authenticator.size)).toEqual([198, 6, 6, 6, 102]);
  });

  test('losing the first packet loses its whole block, but losing another loses only that packet', () => {
    const without = (lost) =>
      inOrder(wire(amortized, block, { carry: losing((i) => i === lost) }).play(every(1, 5)));
    expect(without(0)).toEqual(['no-list', 'no-list', 'no-list', 'accepted']);
    expect(without(1)).toEqual(new Array(4).fill('accepted'));
  });

  test('a redundant list releases the packets before it, in their order', () => {
    const { at } = wire(amortized, { ...block, redundancy: 1 }, { carry: losing((i) => i === 0) }).play(
      every(1, 4),
    );
    expect(at(1).map(({ message, result }) => [message.id, result])).toEqual(
      [1, 2, 3].map((id) => [id, 'accepted']),
    );
  });

  test('a later packet can be neither changed nor replayed, and nor can a redundant list', () => {
    const carry = (packet, i) => {
      const { message, authenticator } = packet;
      if (i === 1) return [[withPayload(packet, flipped(message.payload, 30)), DELAY]];
      if (i === 2) return [[withBytes(packet, flipped(authenticator.bytes, 190)), DELAY]];
      return twice(MS)(packet);
    };
    const { verdicts } = wire(amortized, { ...block, redundancy: 1 }, { carry }).play(every(1, 4));
    expect(verdicts).toEqual(['accepted', 'hash', 'list', 'accepted', 'replay', 'replay']);
  });
});

const openOn = (withCore, scheme, params, receivers = [1, 2]) =>
  scheme.open(scheme.params.parse(params), {
    stream: { ...SAMPLE_STREAM, receivers },
    streamId: 0,
    keys: new Keyring(withCore, 1, scheme.id, 'counted'),
    startMs: 0,
    endNs: 1e9,
    queueLimit: 16,
  });

test('a coalition fools other receivers of a multi-MAC at about the stated odds, and a large one fools most', () => {
  const others = Array.from({ length: 1500 }, (_, i) => 1000 + i);
  const { authenticator, impersonate, receiver } = openOn(core, multiMac, { forgeryBits: 4 });
  const fooledShare = (size) => {
    let fooled = 0;
    for (const victim of others) {
      const payload = payloadOf(victim);
      const coalition = Array.from({ length: size }, (_, i) => (victim * size + i) % 300);
      const bytes = coalition.reduce((seen, member) => impersonate(member, payload, seen), genuine);
      const verdict = (_, said) => (fooled += Number(said === 'ok'));
      receiver.message(
        null,
        { message: { payload }, authenticator: { bytes } },
        { receiver: victim, verdict },
      );
    }
    return fooled / others.length;
  };
  const genuine = authenticator.seal(0, payloadOf(0, 41));
  // Five groups of three keys: (1 − (2/3)^2 × 255/256)^5 = 0.054, and with eight members 0.82.
  expect(fooledShare(2)).toBeGreaterThan(0.035);
  expect(fooledShare(2)).toBeLessThan(2 ** -4 + 0.01);
  expect(fooledShare(8)).toBeCloseTo(0.82, 1);
});

describe('the hashing charged is the hashing done', () => {
  let hashed = 0;
  const counted = (blocks, result) => ((hashed += blocks), result);
  const counting = {
    ...core,
    hash: {
      sha256: (data) => counted(sha256Blocks(data.length), core.hash.sha256(data)),
      sha256Batch: (data, size) =>
        counted((data.length / size) * sha256Blocks(size), core.hash.sha256Batch(data, size)),
      walk: (values, steps, ...salts) =>
        counted(
          steps.reduce((sum, count) => sum + count),
          core.hash.walk(values, steps, ...salts),
        ),
      hmac: (items) =>
        counted(items.length * (3 + sha256Blocks(items[0].message.length)), core.hash.hmac(items)),
    },
  };
  const blocksOf = ({ op, count, parts }) =>
    count * (op === 'sha256.block' ? 1 : parts.reduce((sum, part) => sum + blocksOf(part), 0));
  const during = (act) => ((hashed = 0), act(), hashed);

  test.each([
    ['hash-list', { coverage: 'essential', height: 10 }, { units: 1024, messages: 60, span: 16 }],
    ['two-leaf', { coverage: 'essential' }, { units: 1024, messages: 60, span: 16 }],
    ['hors', { batchKeys: 20 }, { units: 20, messages: 20 }],
    ['tv-hors', { epochs: 40 }, { units: 40, messages: 200 }],
    ['merkle-ots', { coverage: 'essential' }, { units: 32, messages: 32 }],
    ['merkle-ots', { oneTime: 'winternitz', coverage: 'whole' }, { units: 32, messages: 32 }],
  ])('by %s %j, to within a twentieth', (id, params, { units, messages, span = 1 }) => {
    const { authenticator, receiver, operations } = openOn(counting, schemeById(id), params);
    const payloads = Array.from({ length: messages }, (_, i) => payloadOf(i, 48));
    const seal = (i) => authenticator.seal({ tree: 0, offset: i * span }, payloads[i]);
    const building = during(() => seal(0));
    expect(building / (units * blocksOf(operations.sender[1]))).toBeCloseTo(1, 1);
    expect(during(() => seal(1))).toBe(blocksOf(operations.sender[0]));

    const sealed = payloads.map((_, i) => seal(i));
    const state = receiver.start();
    let charged = 0;
    const verdict = (_, said, work) => {
      expect(said).toBe('ok');
      charged += blocksOf(work);
    };
    const done = during(() =>
      sealed.forEach((bytes, i) => {
        const arrival = { message: { payload: payloads[i] }, arrivedAt: 10 * MS * i };
        const header = authenticator.parse(bytes);
        receiver.message(state, { ...arrival, authenticator: { header, bytes } }, { verdict });
      }),
    );
    expect(done / charged).toBeCloseTo(1, 1);
    if (id === 'tv-hors') expect(done / messages / blocksOf(operations.receiver[0])).toBeCloseTo(1, 1);
  });

  test('by multi-mac', () => {
    const { authenticator, receiver, operations } = openOn(counting, multiMac, {});
    const payload = payloadOf(0, 48);
    const bytes = authenticator.seal(0, payload);
    const check = () =>
      receiver.message(
        null,
        { message: { payload }, authenticator: { bytes } },
        { receiver: 0, verdict() {} },
      );
    check();
    expect(during(() => authenticator.seal(0, payload))).toBe(blocksOf(operations.sender[0]));
    expect(during(check)).toBe(blocksOf(operations.receiver[0]));
  });

  test.each(['hash-list', 'two-leaf', 'hors', 'tv-hors', 'merkle-ots', 'amortized', 'multi-mac'])(
    'and a modelled run of %s does none',
    (id) => {
      const play = () => wire(schemeById(id), {}, { real: false, seed: 77 }, counting).play(every(20, 40));
      expect(during(() => expect(play().verdicts).toEqual(new Array(40).fill('accepted')))).toBe(0);
    },
  );
});
