// Yavuz, "An Efficient Real-Time Broadcast Authentication Scheme for Command and Control Messages", IEEE
// TIFS 2014. A signature is r ‖ s, where s is a one-time token times one precomputed RSA signature for
// each part of the time and each field. Departures: tokens are bound to the leading parts of the time,
// without which a signature could be replayed a minute later; hashes are separated by role; and on the
// wire the time, six bytes of milliseconds, goes first.
import { bytesToHex, concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { z } from 'zod';
import type { Core, RsaPrivateKey } from '../../../wasm/index.ts';
import { KeyError, under } from '../../engine/input-error.ts';
import { count, quantity } from '../../engine/parameter.ts';
import { fromMs, type Ns } from '../../engine/time.ts';
import { validate } from '../../engine/validate.ts';
import { readUint, uintBytes, type Bytes } from '../bytes.ts';
import { coverageParam } from '../coverage.ts';
import type { Keyring } from '../keyring.ts';
import { checkOnce, type Context, type Protocol, type Receiver, type Verdict } from '../protocol.ts';
import {
  exportRsaKey,
  importRsaPrivate,
  importRsaPublic,
  rsaKey,
  rsaKeyName,
  rsaParams,
  rsaPrivateFields,
  rsaPublicBytes,
  rsaPublicFields,
} from '../rsa-key.ts';
import { defineScheme } from '../scheme.ts';
import { pooledSender, poolParams } from '../token-pool.ts';
import { defineTranscript, hex, utf8 } from '../transcript-format.ts';
import { fdhBlocks, hashBlocks, multiplying, operation, rsaPrivate, rsaPublic } from '../work.ts';

const TIME_BYTES = 6;
const TIME_PARTS = 7;
const LAST_MS = Date.UTC(10000, 0) - 1;
const MOST_FIELDS = 2000;

const params = z.strictObject({
  coverage: coverageParam,
  ...rsaParams,
  ...poolParams(1, 'Precomputed tokens. Each message uses one up.'),
  nonceBytes: count({
    title: 'Nonce',
    unit: 'bytes',
    min: 8,
    max: 32,
    default: 16,
    description: 'The length of the salt and of each nonce r.',
  }),
  epochParts: count({
    title: 'Epoch parts',
    min: 0,
    max: 6,
    default: 3,
    description:
      'How many of year, month, day, hour, minute and second a token is bound to. The pool is void when they change.',
  }),
  freshnessMs: quantity({
    title: 'Freshness window',
    unit: 'ms',
    min: 1,
    max: 60_000,
    default: 1000,
    description: 'A receiver refuses a signature older than this, and remembers nonces for as long.',
  }),
});
type Params = z.output<typeof params>;

/** Year, month, day, hour, minute, second and millisecond, in UTC. */
const timeParts = (timeMs: number): number[] => new Date(timeMs).toISOString().match(/\d+/g)!.map(Number);

function epochEndMs(timeMs: number, epochParts: number): number {
  const first = [1970, 1, 1, 0, 0, 0];
  const next = timeParts(timeMs).map((part, i) =>
    i < epochParts ? part + Number(i === epochParts - 1) : first[i],
  );
  const [year, month, ...rest] = next.slice(0, first.length) as [number, number, ...number[]];
  return Date.UTC(year, month - 1, ...rest);
}

/** Keeps a token or table entry under a name, or just makes it. */
type Store = (name: string, make: () => Bytes) => Bytes;

interface Signed {
  timeMs: number;
  nonce: Bytes;
  fields: Bytes[];
}

function raSigner(core: Core, key: RsaPrivateKey, salt: Bytes, epochParts: number, store: Store) {
  return ({ timeMs, nonce, fields }: Signed): Bytes => {
    const time = timeParts(timeMs);
    const epoch = time.slice(0, epochParts);
    const token = store(
      `token/${epoch.join('-')}/${bytesToHex(nonce)}`,
      () => core.ra.tokens(key, salt, epoch, [nonce])[0]!,
    );
    const timeEntries = time.slice(epochParts).map((part, i) => {
      const index = epochParts + i;
      return store(`time/${index}/${part}`, () => core.ra.timeEntries(key, [{ index, part }])[0]!);
    });
    const fieldEntries = fields.map((value, index) =>
      store(`field/${index}/${bytesToHex(value)}`, () => core.ra.fieldEntries(key, [{ index, value }])[0]!),
    );
    return core.ra.sign(key.publicKey, [{ nonce, token, entries: [...timeEntries, ...fieldEntries] }])[0]!;
  };
}

/** One owner's key, salt, nonces and tables. The tables are filled as their entries are first needed. */
function secretsOf(keys: Keyring, chosen: Params) {
  const salt = keys.secret('salt').slice(0, chosen.nonceBytes);
  const store: Store = (name, make) =>
    keys.remember(`${rsaKeyName(chosen)}/${name}`, chosen.modulusBits / 8, make);
  return {
    salt,
    nonce: (token: number) => keys.secret('nonce', token).slice(0, chosen.nonceBytes),
    sign: (signed: Signed) =>
      raSigner(keys.core, rsaKey(keys, chosen), salt, chosen.epochParts, store)(signed),
  };
}

function workOf({ modulusBits, exponent, nonceBytes, epochParts }: Params, fields: number) {
  const entries = TIME_PARTS - epochParts + fields;
  const tokenBlocks = fdhBlocks(1 + 2 * nonceBytes + 2 * epochParts, modulusBits);
  const product = multiplying(entries, modulusBits);
  const factors = entries + 1;
  return {
    token: operation('ra.token', { modulusBits }, [hashBlocks(tokenBlocks), rsaPrivate(modulusBits)]),
    sign: operation('ra.sign', { modulusBits, factors }, [product]),
    verify: operation('ra.verify', { modulusBits, exponent, factors }, [
      hashBlocks(tokenBlocks + entries * fdhBlocks(5, modulusBits)),
      product,
      rsaPublic(modulusBits, exponent),
    ]),
  };
}

type Header = Omit<Signed, 'fields'>;

function open(chosen: Params, { keys, stream, startMs, queueLimit }: Context): Protocol<Header, never> {
  const { nonceBytes, epochParts, freshnessMs } = chosen;
  const whole = chosen.coverage === 'whole';
  const fieldCount = whole ? stream.maxPayloadBytes : Math.ceil(stream.essential.bits / 8);
  if (fieldCount > MOST_FIELDS) {
    throw new KeyError(
      ['coverage'],
      `${stream.name} needs ${fieldCount} fields; RA takes up to ${MOST_FIELDS}`,
    );
  }
  const size = TIME_BYTES + nonceBytes + chosen.modulusBits / 8;
  const secrets = secretsOf(keys, chosen);
  const work = workOf(chosen, fieldCount);
  const msAt = (now: Ns) => startMs + Math.floor(now / 1e6);

  /** One field per byte. Past the end of a short message the fields are empty, so its length is signed. */
  function fieldsOf(payload: Bytes): Bytes[] {
    const covered = whole ? payload : stream.essential.of(payload);
    return Array.from({ length: fieldCount }, (_, i) => covered.subarray(i, i + 1));
  }

  function check({ timeMs }: Header, payload: Bytes, bytes: Bytes): Verdict {
    if (timeMs > LAST_MS) return 'stale';
    if (whole && payload.length > fieldCount) return 'length';
    const item = {
      time: timeParts(timeMs),
      fields: fieldsOf(payload),
      signature: bytes.subarray(TIME_BYTES),
    };
    return keys.core.ra.verify(rsaKey(keys, chosen).publicKey, { salt: secrets.salt, epochParts }, [
      item,
    ])[0]!;
  }

  /** The nonces seen within the freshness window, oldest first, with their times. */
  const receiver: Receiver<Map<string, number>, Header> = {
    start: () => new Map(),
    message(seen, arrival, io) {
      const { header } = arrival.authenticator;
      const nowMs = msAt(arrival.arrivedAt);
      for (const [old, timeMs] of seen) {
        if (nowMs - timeMs <= freshnessMs) break;
        seen.delete(old);
      }
      const nonce = bytesToHex(header.nonce);
      let verdict = checkOnce(arrival.authenticator, (bytes) =>
        check(header, arrival.message.payload, bytes),
      );
      if (verdict === 'ok' && Math.abs(nowMs - header.timeMs) > freshnessMs) verdict = 'stale';
      if (verdict === 'ok' && seen.has(nonce)) verdict = 'replay';
      if (verdict === 'ok') seen.set(nonce, header.timeMs);
      io.verdict(arrival, verdict, work.verify);
    },
  };

  return {
    coveredBits: whole ? 'all' : stream.essential.bits,
    operations: { sender: [work.sign, work.token], receiver: [work.verify] },
    authenticator: {
      size: () => size,
      seal: (header, payload) =>
        concatBytes(
          uintBytes(header.timeMs, TIME_BYTES),
          secrets.sign({ ...header, fields: fieldsOf(payload) }),
        ),
      parse: (bytes) =>
        bytes.length === size
          ? {
              timeMs: readUint(bytes, 0, TIME_BYTES),
              nonce: bytes.slice(TIME_BYTES, TIME_BYTES + nonceBytes),
            }
          : undefined,
    },
    sender: pooledSender<Header>({
      ...chosen,
      queueLimit,
      tokenWork: work.token,
      signWork: () => work.sign,
      header: (token, now) => ({ timeMs: msAt(now), nonce: secrets.nonce(token) }),
      expiry: (now) => (epochParts === 0 ? Infinity : fromMs(epochEndMs(msAt(now), epochParts) - startMs)),
    }),
    receiver,
  };
}

const transcript = defineTranscript({
  publicKey: z.strictObject({ ...rsaPublicFields, salt: hex }),
  message: z.strictObject({ timeMs: z.int().min(0).max(LAST_MS), fields: z.array(utf8).max(MOST_FIELDS) }),
  write(chosen: Params, keysOf, messages) {
    const { modulusBits, nonceBytes, epochParts } = chosen;
    const secrets = secretsOf(keysOf(0), chosen);
    const items = Array.from({ length: messages }, (_, i) => {
      const timeMs = Date.UTC(2026, 0, 1, 12) + 250 * i;
      const fields = ['10.0.0.1', `bay-${(i % 4) + 1}`, i % 2 ? 'close-breaker' : 'open-breaker', `${i % 7}`];
      const signature = secrets.sign({
        timeMs,
        nonce: secrets.nonce(i),
        fields: fields.map((field) => utf8ToBytes(field)),
      });
      return { message: { timeMs, fields }, signature };
    });
    const publicKey = { ...exportRsaKey(rsaKey(keysOf(0), chosen)), salt: bytesToHex(secrets.salt) };
    return { params: { modulusBits, nonceBytes, epochParts }, publicKey, items };
  },
  verifier({ modulusBits, nonceBytes, epochParts }, publicKey, core) {
    const { salt } = publicKey;
    if (salt.length !== nonceBytes) {
      throw new KeyError(
        ['publicKey', 'salt'],
        `has ${salt.length} bytes, but params.nonceBytes is ${nonceBytes}`,
      );
    }
    const key = importRsaPublic(core, ['publicKey'], publicKey, modulusBits);
    return ({ timeMs, fields }, signature) =>
      core.ra.verify(key, { salt, epochParts }, [{ time: timeParts(timeMs), fields, signature }])[0]!;
  },
  signer({ nonceBytes, epochParts }, publicKey, privateKey, core) {
    const path = ['testOnlyPrivateKey'];
    const primes = under(path, () => validate(z.strictObject(rsaPrivateFields), privateKey));
    const key = importRsaPrivate(core, path, primes, publicKey);
    const sign = raSigner(core, key, publicKey.salt, epochParts, (_, make) => make());
    return (message, signature) => sign({ ...message, nonce: signature.slice(0, nonceBytes) });
  },
});

export const ra = defineScheme({
  id: 'ra',
  name: 'RA',
  summary: 'Rapid Authentication: signing multiplies a one-time token by precomputed RSA signatures.',
  color: '#0072b2',
  capabilities: { proves: 'sender', signature: true, reserve: 'tokens' },
  params,
  priced: {
    'ra.token': ['modulusBits'],
    'ra.sign': ['modulusBits', 'factors'],
    'ra.verify': ['modulusBits', 'exponent', 'factors'],
  },
  detail: ({ modulusBits }) => `${modulusBits} bits`,
  open,
  publicKeyBytes: (chosen) => rsaPublicBytes(chosen) + chosen.nonceBytes,
  transcript,
});
