import { bytesToHex } from '@noble/hashes/utils.js';
import { fromMs } from '../../../engine/time.ts';
import { joined, readUint, uintBytes, type Bytes } from '../../bytes.ts';
import type { Context, Protocol, Verdict } from '../../protocol.ts';
import { rsaKey } from '../../rsa-key.ts';
import { pooledSender } from '../../token-pool.ts';
import {
  CALL,
  CHECK,
  fdhBlocks,
  fdhHashing,
  hashBlocks,
  instead,
  modularSetup,
  multiplying,
  operation,
  overhead,
  rsaPrivate,
  rsaPublic,
} from '../../work.ts';
import { fieldsFor } from './fields.ts';
import type { Params } from './params.ts';
import { freshReceiver } from './receiver.ts';
import { secretsOf, type Signed } from './signer.ts';
import { clockFrom, epochEndMs, TIME_BYTES, TIME_PARTS, timeParts } from './time.ts';

function workOf({ modulusBits, exponent, nonceBytes, epochParts }: Params, fields: number) {
  const entries = TIME_PARTS - epochParts + fields;
  const tokenHash = fdhHashing(1, 1 + 2 * nonceBytes + 2 * epochParts, modulusBits);
  const product = multiplying(entries, modulusBits);
  const factors = entries + 1;
  return {
    token: operation('ra.token', { modulusBits }, [...tokenHash, rsaPrivate(modulusBits)]),
    sign: operation('ra.sign', { modulusBits, factors }, [
      product,
      modularSetup(modulusBits),
      ...overhead({ ...CALL, buffers: 2, lookups: 2 }),
    ]),
    verify: operation('ra.verify', { modulusBits, exponent, factors }, [
      ...tokenHash,
      // The core keeps the hashes of table entries; the papers' devices compute them.
      instead(entries, 'memory.recall', {}, hashBlocks(entries * fdhBlocks(5, modulusBits))),
      product,
      ...rsaPublic(modulusBits, exponent),
      ...overhead(CHECK),
    ]),
  };
}

type Header = Omit<Signed, 'fields'>;

export function open(
  chosen: Params,
  { keys, stream, startMs, queueLimit }: Context,
): Protocol<Header, never> {
  const { nonceBytes, epochParts, freshnessMs } = chosen;
  const fields = fieldsFor('RA', chosen, stream);
  const size = TIME_BYTES + nonceBytes + chosen.modulusBits / 8;
  const secrets = secretsOf(keys, chosen);
  const work = workOf(chosen, fields.count);
  const msAt = clockFrom(startMs);

  function check({ timeMs }: Header, payload: Bytes, bytes: Bytes): Verdict {
    if (!fields.fit(payload)) return 'length';
    const item = {
      time: timeParts(timeMs),
      fields: fields.of(payload),
      signature: bytes.subarray(TIME_BYTES),
    };
    return keys.core.ra.verify(rsaKey(keys, chosen).publicKey, { salt: secrets.salt, epochParts }, [
      item,
    ])[0]!;
  }

  return {
    coveredBits: fields.coveredBits,
    operations: { sender: [work.sign, work.token], receiver: [work.verify] },
    authenticator: {
      size: () => size,
      seal: (header, payload) =>
        joined(
          uintBytes(header.timeMs, TIME_BYTES),
          secrets.sign({ timeMs: header.timeMs, nonce: header.nonce, fields: fields.of(payload) }),
        ),
      parse: (bytes) =>
        bytes.length === size
          ? {
              timeMs: readUint(bytes, 0, TIME_BYTES),
              nonce: bytes.slice(TIME_BYTES, TIME_BYTES + nonceBytes),
            }
          : undefined,
    },
    ordersFor: (header, payload) => secrets.orders({ ...header, fields: fields.of(payload) }),
    sender: pooledSender<Header>({
      ...chosen,
      queueLimit,
      tokenWork: work.token,
      signWork: () => work.sign,
      header: (token, now) => ({ timeMs: msAt(now), nonce: secrets.nonce(token) }),
      expiry: (now) => (epochParts === 0 ? Infinity : fromMs(epochEndMs(msAt(now), epochParts) - startMs)),
    }),
    receiver: freshReceiver<Header>({
      freshnessMs,
      msAt,
      work: work.verify,
      check,
      identity: ({ nonce }) => bytesToHex(nonce),
    }),
  };
}
