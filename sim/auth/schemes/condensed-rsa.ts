// Mykletun, Narasimha and Tsudik's condensed RSA (NDSS 2004) over RA's tables, which is RA without its mask:
// the signature is the product of one precomputed RSA signature for each part of the time and each field.
// Their scheme is sound while each signature is used once. Reusing them, as here, is what the RA paper warns of.
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { z } from 'zod';
import type { Core, RsaPublicKey } from '../../../wasm/index.ts';
import { joined, readUint, uintBytes, type Bytes } from '../bytes.ts';
import { coverageParam, freshnessParam } from '../shared-params.ts';
import type { Keyring } from '../keyring.ts';
import type { Context, Protocol } from '../protocol.ts';
import {
  exportRsaKey,
  importRsaPublic,
  rsaKey,
  rsaParams,
  rsaPublicBytes,
  rsaPublicFields,
  rsaTraits,
} from '../rsa-key.ts';
import { defineScheme } from '../scheme.ts';
import { defineTranscript } from '../transcript-format.ts';
import {
  CALL,
  CHECK,
  fdhHashing,
  modularSetup,
  multiplying,
  operation,
  overhead,
  rsaPublic,
} from '../work.ts';
import { fieldsFor, tableEntries } from './ra/fields.ts';
import { freshReceiver } from './ra/receiver.ts';
import { entriesOf, orderer, tablesOf, type Timed } from './ra/signer.ts';
import { clockFrom, TIME_BYTES, TIME_PARTS } from './ra/time.ts';
import { exampleMessage, fieldMessage } from './ra/transcript.ts';

const params = z.strictObject({ coverage: coverageParam, ...rsaParams, freshnessMs: freshnessParam });
type Params = z.output<typeof params>;

function signerOf(keys: Keyring, chosen: Params) {
  const order = orderer(keys, chosen);
  const orders = (timed: Timed) => entriesOf(keys.core, 0, timed).map(order);
  const entries = tablesOf(keys, chosen, 0);
  const sign = (timed: Timed) => keys.core.condensed.combine(rsaKey(keys, chosen).publicKey, entries(timed));
  return { orders, sign };
}

const verify = (core: Core, key: RsaPublicKey, timed: Timed, signature: Bytes) =>
  core.condensed.verify(
    key,
    entriesOf(core, 0, timed).map(({ message }) => message()),
    signature,
  );

function workOf({ modulusBits, exponent }: Params, fields: number) {
  const factors = TIME_PARTS + fields;
  const product = multiplying(factors - 1, modulusBits);
  return {
    sign: operation('condensed-rsa.sign', { modulusBits, factors }, [
      product,
      modularSetup(modulusBits),
      ...overhead({ ...CALL, buffers: 2, lookups: 1 }),
    ]),
    verify: operation('condensed-rsa.verify', { modulusBits, exponent, factors }, [
      ...fdhHashing(factors, 5, modulusBits),
      product,
      ...rsaPublic(modulusBits, exponent),
      ...overhead(CHECK),
    ]),
  };
}

function open(chosen: Params, { keys, stream, startMs }: Context): Protocol<{ timeMs: number }, never> {
  const fields = fieldsFor('condensed RSA', chosen, stream);
  const size = TIME_BYTES + chosen.modulusBits / 8;
  const signer = signerOf(keys, chosen);
  const work = workOf(chosen, fields.count);
  const msAt = clockFrom(startMs);
  return {
    coveredBits: fields.coveredBits,
    operations: { sender: [work.sign], receiver: [work.verify] },
    authenticator: {
      size: () => size,
      seal: ({ timeMs }, payload) =>
        joined(uintBytes(timeMs, TIME_BYTES), signer.sign({ timeMs, fields: fields.of(payload) })),
      parse: (bytes) => (bytes.length === size ? { timeMs: readUint(bytes, 0, TIME_BYTES) } : undefined),
    },
    ordersFor: ({ timeMs }, payload) => signer.orders({ timeMs, fields: fields.of(payload) }),
    sender: {
      start: () => null,
      message(_, message, io) {
        io.send(message, { timeMs: msAt(io.now) }, work.sign);
      },
    },
    receiver: freshReceiver({
      freshnessMs: chosen.freshnessMs,
      msAt,
      work: work.verify,
      identity: ({ timeMs }, payload) => `${timeMs}/${bytesToHex(fields.covered(payload))}`,
      check: ({ timeMs }, payload, bytes) =>
        fields.fit(payload)
          ? verify(
              keys.core,
              rsaKey(keys, chosen).publicKey,
              { timeMs, fields: fields.of(payload) },
              bytes.subarray(TIME_BYTES),
            )
          : 'length',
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
    const plain = rsaTraits(chosen, TIME_BYTES + k);
    return {
      ...plain,
      securityBits: 0,
      broken: 'The quotient of two signatures that differ in one field changes that field in any other.',
      signerBytes: plain.signerBytes! + k * tableEntries(chosen, 0, stream),
    };
  },
  anatomy: (_, size) => ({
    explanation:
      'The signer keeps an RSA signature for every value of every field and of each part of the time, and multiplies those that the message has. The verifier raises the product to e and compares it with the product of the hashes. Nothing hides the factors, so they can be divided out again.',
    parts: [
      { name: 'time', bytes: TIME_BYTES, meaning: 'When it was signed, in milliseconds since 1970' },
      { name: 's', bytes: size - TIME_BYTES, meaning: 'The product of the table entries, mod n' },
    ],
  }),
  open,
  publicKeyBytes: rsaPublicBytes,
  transcript: defineTranscript({
    publicKey: z.strictObject(rsaPublicFields),
    message: fieldMessage,
    write(chosen: Params, keysOf, count) {
      const { sign } = signerOf(keysOf(0), chosen);
      const items = Array.from({ length: count }, (_, i) => {
        const message = exampleMessage(i);
        return {
          message,
          signature: sign({ ...message, fields: message.fields.map((field) => utf8ToBytes(field)) }),
        };
      });
      const publicKey = exportRsaKey(rsaKey(keysOf(0), chosen));
      return { params: { modulusBits: chosen.modulusBits }, publicKey, items };
    },
    verifier({ modulusBits }, publicKey, core) {
      const key = importRsaPublic(core, ['publicKey'], publicKey, modulusBits);
      return (message, signature) => verify(core, key, message, signature);
    },
  }),
});
