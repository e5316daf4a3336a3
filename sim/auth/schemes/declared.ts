// A scheme that a scenario declares by its sizes and times alone. An adversary or a capture needs real bytes, and gets
// a keyed hash of the declared length. That hash acts as an ideal signature, so it shows nothing about the security of
// the real scheme.
import { bytesToHex, concatBytes } from '@noble/hashes/utils.js';
import { z } from 'zod';
import type { Core } from '../../../wasm/index.ts';
import { choice, count, flag } from '../../base/parameter.ts';
import { sameBytes, type Bytes } from '../../base/bytes.ts';
import { costParams, givenProtocol, givenWork, MOST_BYTES } from '../plugins/given-costs.ts';
import type { VerifyStatus } from '../protocol.ts';
import { defineScheme, OWN_COLOR, signPath, type PathSigner } from '../scheme.ts';
import { PLAIN } from '../traits.ts';
import { hexOf, textTranscript } from '../transcripts/transcript-format.ts';
import { times } from '../work.ts';
import type { Signer } from './common/stateless.ts';

const size = (title: string, min: number, usual: number, description: string) =>
  count({ title, unit: 'bytes', min, max: MOST_BYTES, default: usual, description });

const params = z.strictObject({
  signatureBytes: size('Signature', 1, 64, 'What it adds to each message.'),
  ...costParams({ signUs: 100, verifyUs: 100, tokenUs: 0 }),
  onPath: choice(['stacked', 'aggregate'], {
    title: 'On a path',
    default: 'stacked',
    description: 'Whether each hop adds a whole signature, or only the growth per hop.',
  }),
  hopBytes: size('Growth per hop', 0, 0, 'What each signer after the first adds to an aggregate.'),
  verifyFirst: flag({
    title: 'Verify first',
    default: false,
    description: 'Whether a hop must verify what it was handed before it signs.',
  }),
  publicKeyBytes: size('Public key', 1, 32, 'What a certificate must carry.'),
  securityBits: count({
    title: 'Security',
    unit: 'bits',
    min: 0,
    max: 512,
    default: 128,
    description: 'The security that you claim. It is only shown, and compared with that of the other lanes.',
  }),
  postQuantum: flag({
    title: 'Post-quantum',
    default: false,
    description: 'Whether you claim that it resists a quantum computer. It then also signs its certificates.',
  }),
});
type Params = z.output<typeof params>;

function standIn({ hash }: Core, key: Bytes, message: Bytes, length: number): Bytes {
  const [tag] = hash.hmac([{ key, message }]);
  return hash.chain(tag!, Math.ceil(length / 32)).slice(0, length);
}

function compare(expected: Bytes, signature: Bytes): VerifyStatus {
  if (signature.length !== expected.length) return 'length';
  return sameBytes(expected, signature) ? 'ok' : 'equation';
}

function path(chosen: Params): PathSigner {
  const { signatureBytes, onPath, hopBytes, verifyFirst } = chosen;
  const { signWork, verifyWork } = givenWork(chosen);
  const signer: PathSigner = {
    verifyFirst,
    size: (hops) => signatureBytes + (hops - 1) * (onPath === 'stacked' ? signatureBytes : hopBytes),
    extend(aggregate, before, { keys, message }) {
      const covered = aggregate ? concatBytes(keys.core.hash.sha256(aggregate), message) : message;
      return standIn(keys.core, keys.secret('stand-in'), covered, signer.size(before + 1));
    },
    verify: (hops, signature) =>
      hops.length === 0 ? 'empty-path' : compare(signPath(signer, hops), signature),
    extendWork: () => signWork,
    verifyWork: (hops) => times(hops, verifyWork),
  };
  return signer;
}

export const declared = defineScheme({
  id: 'declared',
  name: 'Your scheme',
  summary: 'Your own scheme, modelled by the sizes and times that you give.',
  color: OWN_COLOR,
  capabilities: { proves: 'sender', signature: true, reserve: 'tokens' },
  own: 'declared',
  params,
  priced: {},
  detail: ({ signatureBytes }) => `${signatureBytes} bytes`,
  traits: ({ securityBits, postQuantum, signatureBytes, publicKeyBytes }) => ({
    securityBits,
    postQuantum,
    authenticatorBytes: signatureBytes,
    signerBytes: null,
    verifierBytes: publicKeyBytes,
    qualities: PLAIN,
  }),
  anatomy: (_, bytes) => ({
    explanation:
      'Only this scheme’s sizes and times are known. A keyed hash of the same length stands in for its signature, so any change is noticed.',
    parts: [{ name: 'stand-in', bytes, meaning: 'A keyed hash of the message' }],
  }),
  open(chosen, context) {
    const { keys } = context;
    const { signWork, verifyWork } = givenWork(chosen);
    const sign = (message: Bytes) =>
      standIn(keys.core, keys.secret('stand-in'), message, chosen.signatureBytes);
    const signer: Signer = {
      size: chosen.signatureBytes,
      sign,
      verify: (message, signature) => compare(sign(message), signature),
      signWork: () => signWork,
      verifyWork: () => verifyWork,
    };
    return givenProtocol(signer, chosen, context);
  },
  path,
  publicKeyBytes: ({ publicKeyBytes }) => publicKeyBytes,
  transcript: textTranscript({
    publicKey: z.strictObject({ standInKey: hexOf(32) }),
    prepare: ({ signatureBytes }: Params, keys) => ({
      params: { signatureBytes },
      publicKey: { standInKey: bytesToHex(keys.secret('stand-in')) },
      sign: (message) => standIn(keys.core, keys.secret('stand-in'), message, signatureBytes),
    }),
    verifier:
      ({ signatureBytes }, { standInKey }, core) =>
      (text, signature) =>
        compare(standIn(core, standInKey, text, signatureBytes), signature),
  }),
});
