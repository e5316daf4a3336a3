import { bytesToHex, concatBytes } from '@noble/hashes/utils.js';
import { KeyError } from '../../../engine/input-error.ts';
import { fromMs, type Ns } from '../../../engine/time.ts';
import { readUint, uintBytes, type Bytes } from '../../bytes.ts';
import { checkOnce, type Context, type Protocol, type Receiver, type Verdict } from '../../protocol.ts';
import { rsaKey } from '../../rsa-key.ts';
import { pooledSender } from '../../token-pool.ts';
import { fdhBlocks, hashBlocks, multiplying, operation, rsaPrivate, rsaPublic } from '../../work.ts';
import { MOST_FIELDS, type Params } from './params.ts';
import { secretsOf, type Signed } from './signer.ts';
import { epochEndMs, LAST_MS, TIME_PARTS, timeParts } from './time.ts';

const TIME_BYTES = 6;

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

export function open(
  chosen: Params,
  { keys, stream, startMs, queueLimit }: Context,
): Protocol<Header, never> {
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
    ordersFor: (header, payload) => secrets.orders({ ...header, fields: fieldsOf(payload) }),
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
