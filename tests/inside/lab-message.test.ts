// A message of a modelled run opens with the bytes that the real run sends.
import { expect, test } from 'vitest';
import { sameBytes } from '../../sim/base/bytes.ts';
import { presetById } from '../../sim/scenarios/presets.ts';
import { openSubject } from '../../sim/features/inside/look.ts';
import { loadCore } from '../../wasm/index.ts';
import { observed, packetsIn } from '../scenarios/support.ts';
import { readAddress } from './support.ts';

const core = await loadCore();

async function opened(run, lane, { id, stream, createdAt }) {
  const look = await openSubject(core, { topic: 'any', message: { lane, id, stream, createdAt } }, run);
  return (params = {}) => look(readAddress('any', params).changes);
}

const SMALL_RSA = { modulusBits: 512 };
const preset = (id, keys) => ({ ...presetById(id).scenario, ...keys });

test.each([
  [
    'substation',
    {
      durationS: 0.4,
      schemes: [{ id: 'ra', ...SMALL_RSA }, { id: 'lomos', height: 6 }, 'tesla', 'amortized'],
    },
  ],
  [
    'v2v-line',
    {
      vehicles: 4,
      lengthM: 200,
      durationS: 1,
      warmupS: 0,
      schemes: ['tesla', { id: 'lazy-aggregate', ...SMALL_RSA }],
    },
  ],
  [
    'adhoc-path',
    {
      durationS: 1,
      warmupS: 0,
      schemes: [
        { id: 'rsa', ...SMALL_RSA },
        { id: 'lazy-aggregate', ...SMALL_RSA },
      ],
    },
  ],
  ['bgpsec', { ases: 12, announcements: 2, schemes: ['ecdsa', { id: 'lazy-aggregate', ...SMALL_RSA }] }],
])('%s', async (id, keys) => {
  const { run } = observed(preset(id, { ...keys, crypto: 'modelled' }), { seekable: true });
  const { seen } = observed(preset(id, { ...keys, crypto: 'real' }));
  for (const lane of keys.schemes.keys()) {
    const delivered = seen[lane].findLast(({ delivery }) =>
      ['onTime', 'late'].includes(delivery?.outcome),
    ).about;
    const packets = packetsIn(seen[lane]).filter(({ message }) => message.id === delivered.id);
    const look = await opened(run, lane, delivered);
    const { sent, verdict, walk, anatomy } = look();
    const { payload } = packets.find(({ authenticator }) =>
      sameBytes(authenticator.bytes, sent.authenticator),
    ).message;
    expect(sent.messages.at(-1).subarray(0, payload.length)).toEqual(payload);
    expect(sent.messages.length > 1).toBe(['adhoc-path', 'bgpsec'].includes(id));
    expect(anatomy.parts.map(({ meaning }) => meaning).join()).not.toContain('do not fit');
    expect([verdict, walk?.check ?? 'ok']).toEqual(['ok', 'ok']);
    expect(look({ flip: 'm0' }).verdict).not.toBe('ok');
  }
});

test('under essential coverage, RA notices a change to a GOOSE message only in the bits that it covers', async () => {
  const { run, seen } = observed({
    durationS: 0.2,
    schemes: [{ id: 'ra', coverage: 'essential', ...SMALL_RSA }],
  });
  const { message } = packetsIn(seen[0]).at(-1);
  const look = await opened(run, 0, message);
  const verdicts = Array.from(message.payload, (_, i) => look({ flip: `m${8 * i + 7}` }).verdict);
  expect([...new Set(verdicts)].sort()).toEqual(['equation', 'ok', 'static-field']);
  await expect(opened(run, 0, { ...message, id: 1e6 })).rejects.toThrow('no such message');
});

test('a forgery opens as the adversary sent it, and is refused', async () => {
  const interventions = [{ atS: 0.2, kind: 'forge' }];
  const { run, seen } = observed({
    durationS: 0.4,
    interventions,
    schemes: [{ id: 'ra', ...SMALL_RSA }, 'lomos'],
  });
  for (const [lane, check] of ['equation', 'root'].entries()) {
    const { message } = packetsIn(seen[lane]).find((packet) => packet.message.attack);
    const { sent, hostile, verdict, walk } = (await opened(run, lane, message))();
    expect([sent.messages, hostile, verdict, walk.check]).toEqual([[message.payload], true, check, check]);
  }
});

test('a packet that its source did not sign opens as unsigned', async () => {
  const { run, seen } = observed(
    preset('adhoc', { durationS: 1, warmupS: 0, signEvery: 4, schemes: ['ecdsa'] }),
  );
  const { message } = packetsIn(seen[0]).find(({ authenticator }) => authenticator.size === 0);
  expect((await opened(run, 0, message))()).toMatchObject({
    scheme: 'none',
    sent: { messages: [message.payload] },
  });
});
