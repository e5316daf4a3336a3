// Mykletun, Narasimha and Tsudik's condensed RSA (NDSS 2004), applied to RA's tables. It is RA without its token: the
// signature is the product of one precomputed RSA signature for each part of the time and each field. Their scheme is
// sound if each signature is used once. Here they are reused, which the RA paper warns against.
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import type { Core, RsaPublicKey } from '../../../wasm/index.ts';
import { joined, type Bytes } from '../../base/bytes.ts';
import { coverageParam, freshnessParam } from './common/shared-params.ts';
import type { Keyring } from '../keys/keyring.ts';
import type { Context, Protocol, Sender } from '../protocol.ts';
import {
  exportRsaKey,
  importRsaPublic,
  rsaKey,
  rsaParams,
  rsaPublicBytes,
  rsaPublicFields,
  rsaTraits,
  type RsaParams,
} from '../keys/rsa-key.ts';
import { defineScheme } from '../scheme.ts';
import {
  CALL,
  CHECK,
  fdhHashing,
  hashBlocks,
  modularSetup,
  multiplying,
  operation,
  overhead,
  rsaPublic,
} from '../work.ts';
import { byForm, fieldsFor, type Fields } from './ra/fields.ts';
import { preambleOf, preambleParts, clockFrom, TIME_PARTS, type Preamble } from './ra/preamble.ts';
import { freshReceiver } from './ra/receiver.ts';
import { entriesOf, requester, productOfEntries, tablesOf, type Timestamped } from './ra/signer.ts';
import { inBothForms } from './ra/templates.ts';
import { fieldTranscript } from './ra/index.ts';

const params = z.strictObject({ coverage: coverageParam, ...rsaParams, freshnessMs: freshnessParam });
type Params = z.output<typeof params>;

const verify = (core: Core, key: RsaPublicKey, timed: Timestamped, signature: Bytes) =>
  core.condensed.verify(
    key,
    entriesOf(core, 0, timed).map(({ message }) => message()),
    signature,
  );

export function condensedSigner(keys: Keyring, chosen: RsaParams, isHashed = false) {
  const publicKey = () => rsaKey(keys, chosen).publicKey;
  const request = requester(keys, chosen);
  const entries = tablesOf(keys, chosen, 0);
  const product = (timed: Timestamped) => request(productOfEntries(keys.core, 0, timed));
  return {
    requests: (timed: Timestamped) =>
      isHashed ? [product(timed)] : entriesOf(keys.core, 0, timed).map(request),
    sign: (timed: Timestamped) =>
      isHashed ? product(timed).obtain() : keys.core.condensed.combine(publicKey(), entries(timed)),
    verify: (timed: Timestamped, signature: Bytes) => verify(keys.core, publicKey(), timed, signature),
  };
}

function workOf({ modulusBits, exponent }: Params, fields: Fields) {
  const factorsIn = (short: boolean) => TIME_PARTS + fields.count(short);
  return {
    sign: byForm((short, bytes) =>
      operation('condensed-rsa.sign', { modulusBits, factors: factorsIn(short) }, [
        hashBlocks(fields.hashedBlocks(bytes)),
        multiplying(factorsIn(short) - 1, modulusBits),
        modularSetup(modulusBits),
        ...overhead({ ...CALL, buffers: 2, lookups: 1 }),
      ]),
    ),
    verify: byForm((short, bytes) =>
      operation('condensed-rsa.verify', { modulusBits, exponent, factors: factorsIn(short) }, [
        hashBlocks(fields.hashedBlocks(bytes)),
        ...fdhHashing(factorsIn(short), 5, modulusBits),
        multiplying(factorsIn(short) - 1, modulusBits),
        ...rsaPublic(modulusBits, exponent),
        ...overhead(CHECK),
      ]),
    ),
  };
}

function open(chosen: Params, { keys, stream, startMs }: Context): Protocol<Preamble, never> {
  const { modulusBits, freshnessMs } = chosen;
  const fields = fieldsFor(chosen, stream);
  const preamble = preambleOf(fields);
  const size = preamble.size + modulusBits / 8;
  const signer = condensedSigner(keys, chosen, fields.isHashed);
  const work = workOf(chosen, fields);
  const msAt = clockFrom(startMs);
  const timed = ({ timeMs, short }: Preamble, payload: Bytes) => ({
    timeMs,
    fields: fields.of(payload, short),
  });
  const long: Sender<null, Preamble> = {
    start: () => null,
    message(_, message, io) {
      io.send(message, { timeMs: msAt(io.now), short: false }, work.sign(false, message.payload.length));
    },
  };
  return {
    coveredBits: fields.coveredBits,
    ...inBothForms(long, { fields, stream, modulusBits, ...work }),
    authenticator: {
      size: () => size,
      seal: (header, payload) => joined(preamble.write(header), signer.sign(timed(header, payload))),
      parse: (bytes) => (bytes.length === size ? preamble.read(bytes) : undefined),
      isShort: preamble.isShort,
    },
    requestsFor: (header, payload) => signer.requests(timed(header, payload)),
    receiver: freshReceiver<Preamble>({
      freshnessMs,
      msAt,
      fields,
      work: work.verify,
      identity: ({ timeMs }, payload) => `${timeMs}/${bytesToHex(fields.covered(payload))}`,
      check: (header, payload, bytes) => signer.verify(timed(header, payload), bytes.subarray(preamble.size)),
    }),
  };
}

export const condensedRsa = defineScheme({
  id: 'condensed-rsa',
  name: 'Condensed RSA',
  summary: 'RA without its one-time token: it never runs dry, and anyone who listens can forge.',
  color: '#ae3c58',
  capabilities: { proves: 'sender', signature: true },
  params,
  priced: {
    'condensed-rsa.sign': ['modulusBits', 'factors'],
    'condensed-rsa.verify': ['modulusBits', 'exponent', 'factors'],
  },
  detail: ({ modulusBits }) => `${modulusBits} bits`,
  traits(chosen, stream) {
    const k = chosen.modulusBits / 8;
    const fields = fieldsFor(chosen, stream);
    const plain = rsaTraits(chosen, preambleOf(fields).size + k);
    return {
      ...plain,
      securityBits: 0,
      broken: 'The quotient of two signatures that differ in one field changes that field in any other.',
      signerBytes: plain.signerBytes! + k * fields.tableEntries(0),
    };
  },
  anatomy: ({ modulusBits }, size) => ({
    explanation:
      'The signer keeps an RSA signature for every value of every field and of each part of the time, and multiplies those that the message has. The verifier raises the product to e and compares it with the product of the hashes. Nothing hides the factors, so they can be divided out again.',
    parts: [
      ...preambleParts(size - modulusBits / 8),
      { name: 's', bytes: modulusBits / 8, meaning: 'The product of the table entries, mod n' },
    ],
  }),
  open,
  publicKeyBytes: rsaPublicBytes,
  transcript: fieldTranscript({
    publicKey: z.strictObject(rsaPublicFields),
    prepare: (chosen: Params, keys) => ({
      params: { modulusBits: chosen.modulusBits },
      publicKey: exportRsaKey(rsaKey(keys, chosen)),
      sign: condensedSigner(keys, chosen).sign,
    }),
    verifier({ modulusBits }, publicKey, core) {
      const key = importRsaPublic(core, ['publicKey'], publicKey, modulusBits);
      return (message, signature) => verify(core, key, message, signature);
    },
  }),
});
