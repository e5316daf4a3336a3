import { bytesToHex } from '@noble/hashes/utils.js';
import { memoize } from '../../../base/memoize.ts';
import { fromMs } from '../../../engine/time.ts';
import { joined, type Bytes } from '../../../base/bytes.ts';
import type { Context, Protocol } from '../../protocol.ts';
import { pooledSender } from '../common/token-pool.ts';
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
import { byForm, fieldsFor, type Fields } from './fields.ts';
import { secretsOf, type RaParams } from './signer.ts';
import { preambleOf, clockFrom, epochEndMs, TIME_PARTS, type Preamble } from './preamble.ts';
import { freshReceiver } from './receiver.ts';
import { inBothForms } from './templates.ts';

function workOf({ modulusBits, exponent, nonceBytes, epochParts }: RaParams, fields: Fields) {
  const tokenHash = fdhHashing(1, 1 + 2 * nonceBytes + 2 * epochParts, modulusBits);
  const entriesIn = (short: boolean) => TIME_PARTS - epochParts + fields.count(short);
  return {
    token: operation('ra.token', { modulusBits }, [...tokenHash, rsaPrivate(modulusBits)]),
    sign: byForm((short, bytes) =>
      operation('ra.sign', { modulusBits, factors: entriesIn(short) + 1 }, [
        hashBlocks(fields.hashedBlocks(bytes)),
        multiplying(entriesIn(short), modulusBits),
        modularSetup(modulusBits),
        ...overhead({ ...CALL, buffers: 2, lookups: 2 }),
      ]),
    ),
    verify: byForm((short, bytes) => {
      const entries = entriesIn(short);
      return operation('ra.verify', { modulusBits, exponent, factors: entries + 1 }, [
        hashBlocks(fields.hashedBlocks(bytes)),
        ...tokenHash,
        // The core caches the hashes of table entries, but the papers' devices compute them each time.
        instead(entries, 'memory.recall', {}, hashBlocks(entries * fdhBlocks(5, modulusBits))),
        multiplying(entries, modulusBits),
        ...rsaPublic(modulusBits, exponent),
        ...overhead(CHECK),
      ]);
    }),
  };
}

interface Header extends Preamble {
  nonce: Bytes;
}

/** In a modelled run every receiver gets the same nonce array, so each nonce is encoded only once. */
const nonceName = memoize((nonce: Bytes) => bytesToHex(nonce));

export function open(
  chosen: RaParams,
  { keys, stream, startMs, queueLimit }: Context,
): Protocol<Header, never> {
  const { modulusBits, nonceBytes, epochParts, freshnessMs } = chosen;
  const fields = fieldsFor(chosen, stream);
  const preamble = preambleOf(fields);
  const size = preamble.size + nonceBytes + modulusBits / 8;
  const secrets = secretsOf(keys, chosen, fields.isHashed);
  const work = workOf(chosen, fields);
  const msAt = clockFrom(startMs);
  const signed = (header: Header, payload: Bytes) => ({
    ...header,
    fields: fields.of(payload, header.short),
  });

  const pooled = pooledSender<Header>({
    ...chosen,
    queueLimit,
    tokenWork: work.token,
    signWork: (bytes) => work.sign(false, bytes),
    header: (token, now) => ({ timeMs: msAt(now), short: false, nonce: secrets.nonce(token) }),
    expiry: (now) => (epochParts === 0 ? Infinity : fromMs(epochEndMs(msAt(now), epochParts) - startMs)),
  });
  const { sender, operations } = inBothForms(pooled, { fields, stream, modulusBits, ...work }, [work.token]);

  return {
    coveredBits: fields.coveredBits,
    operations,
    authenticator: {
      size: () => size,
      seal: (header, payload) => joined(preamble.write(header), secrets.sign(signed(header, payload))),
      parse(bytes) {
        const read = bytes.length === size ? preamble.read(bytes) : undefined;
        return read && { ...read, nonce: bytes.slice(preamble.size, preamble.size + nonceBytes) };
      },
      isShort: preamble.isShort,
    },
    requestsFor: (header, payload) => secrets.requests(signed(header, payload)),
    sender,
    receiver: freshReceiver<Header>({
      freshnessMs,
      msAt,
      fields,
      work: work.verify,
      check: (header, payload, bytes) =>
        secrets.verify(signed(header, payload), bytes.subarray(preamble.size)),
      identity: ({ nonce }) => nonceName(nonce),
    }),
  };
}
