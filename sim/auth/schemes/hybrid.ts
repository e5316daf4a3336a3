// Two signatures on one message, both of which must verify, after draft-ietf-lamps-pq-composite-sigs-19. Departures:
// any two schemes can be paired, and both sign the message itself after a label of our own. So the sizes are the draft's,
// with ECDSA's r and s raw, but its test vectors do not verify.
//     signature = first(M′) ‖ second(M′),  where M′ = "hybrid FIRST SECOND" ‖ 00 ‖ M
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { max, sum } from 'd3-array';
import { z } from 'zod';
import { joined, type Bytes } from '../../base/bytes.ts';
import { KeyError, under } from '../../base/input-error.ts';
import type { Keyring } from '../keys/keyring.ts';
import { MOST_BYTES } from '../plugins/given-costs.ts';
import type { VerifyStatus } from '../protocol.ts';
import { defineScheme } from '../scheme.ts';
import { PLAIN } from '../traits.ts';
import { textTranscript } from '../transcripts/transcript-format.ts';
import { operation } from '../work.ts';
import { builtOn, signatureNamed, signatureParam } from './common/named-signature.ts';
import { stackedPath } from './common/stacked-path.ts';
import { statelessProtocol, type Signer } from './common/stateless.ts';

const USUAL = { first: 'ml-dsa', second: 'ecdsa' };
const HALVES = ['first', 'second'] as const;
type Half = (typeof HALVES)[number];

const params = z.strictObject({
  first: signatureParam(
    'First signature',
    USUAL.first,
    'One of the two schemes, usually the post-quantum one.',
  ),
  second: signatureParam('Second signature', USUAL.second, 'The other scheme. Each has a key of its own.'),
});
type Params = z.output<typeof params>;

const traitsOf = (chosen: Params) => HALVES.map((half) => signatureNamed(chosen[half]).traits);
const sizeOf = (chosen: Params) => sum(traitsOf(chosen), (half) => half.authenticatorBytes);
const publicKeyBytes = (chosen: Params) => sum(traitsOf(chosen), (half) => half.verifierBytes);
const labelOf = ({ first, second }: Params) => utf8ToBytes(`hybrid ${first} ${second}\0`);
const keysOf = (chosen: Params, half: Half, keys: Keyring) => keys.within(`${half} ${chosen[half]}`);

type Verify = (message: Bytes, signature: Bytes) => VerifyStatus;

function both(chosen: Params, [first, second]: Verify[]): Verify {
  const [label, size, cut] = [labelOf(chosen), sizeOf(chosen), traitsOf(chosen)[0]!.authenticatorBytes];
  return (message, signature) => {
    if (signature.length !== size) return 'length';
    const signed = joined(label, message);
    const verdict = first!(signed, signature.subarray(0, cut));
    return verdict === 'ok' ? second!(signed, signature.subarray(cut)) : verdict;
  };
}

function signerOf(chosen: Params, keys: Keyring): Signer {
  const [label, size] = [labelOf(chosen), sizeOf(chosen)];
  if (size > MOST_BYTES)
    throw new KeyError(['second'], `the two signatures take ${size} bytes, and may take up to ${MOST_BYTES}`);
  const signers = HALVES.map((half) => signatureNamed(chosen[half]).signer(keysOf(chosen, half, keys)));
  const workOf = (step: 'sign' | 'verify') => (bytes: number) =>
    operation(
      `hybrid.${step}`,
      { first: chosen.first, second: chosen.second },
      signers.map((signer) => signer[`${step}Work`](label.length + bytes)),
    );
  return {
    size,
    sign: (message, serial) => joined(...signers.map(({ sign }) => sign(joined(label, message), serial))),
    verify: both(
      chosen,
      signers.map((signer) => (message, signature) => signer.verify(message, signature, 0)),
    ),
    signWork: workOf('sign'),
    verifyWork: workOf('verify'),
  };
}

export const hybrid = defineScheme({
  id: 'hybrid',
  name: 'Hybrid',
  summary:
    'Two signatures, both of which must verify. It is as strong as the stronger, and costs as much as both.',
  color: '#ee0011',
  capabilities: { proves: 'sender', signature: true },
  params,
  priced: { 'hybrid.sign': [...HALVES], 'hybrid.verify': [...HALVES] },
  detail: ({ first, second }) => `${first} + ${second}`,
  backEnd: 'Those of its two schemes',
  ...builtOn(USUAL),
  traits(chosen) {
    const halves = traitsOf(chosen);
    const sound = halves.filter(({ broken }) => broken === undefined);
    const isKnown = halves.every(({ signerBytes }) => signerBytes !== null);
    return {
      securityBits: max(sound, (half) => half.securityBits) ?? 0,
      postQuantum: sound.some((half) => half.postQuantum),
      ...(sound.length === 0 && { broken: 'Both of its signatures are broken.' }),
      authenticatorBytes: sizeOf(chosen),
      signerBytes: isKnown ? sum(halves, (half) => half.signerBytes) : null,
      verifierBytes: publicKeyBytes(chosen),
      qualities: PLAIN,
    };
  },
  anatomy: (chosen) => ({
    explanation:
      'Two schemes each sign the message under a key of their own, and the receiver accepts it only if both signatures verify. A forger must therefore break both. A label that names the pair is signed too, so neither half passes as a signature on the message alone.',
    parts: HALVES.map((half) => {
      const { scheme, traits } = signatureNamed(chosen[half]);
      return { name: scheme.name, bytes: traits.authenticatorBytes, meaning: `The ${half} signature` };
    }),
  }),
  open: (chosen, { keys, stream }) => statelessProtocol(signerOf(chosen, keys), stream.maxPayloadBytes),
  path: (chosen, anyKeys) => stackedPath((keys) => signerOf(chosen, keys), anyKeys),
  publicKeyBytes,
  transcript: textTranscript({
    publicKey: z.strictObject({ first: z.unknown(), second: z.unknown() }),
    prepare(chosen: Params, keys) {
      const keyOf = (half: Half) => signatureNamed(chosen[half]).publicKey(keysOf(chosen, half, keys));
      const publicKey = { first: keyOf('first'), second: keyOf('second') };
      return { params: chosen, publicKey, sign: signerOf(chosen, keys).sign };
    },
    verifier: (chosen, publicKey, core) =>
      both(
        chosen,
        HALVES.map((half) =>
          under(['publicKey', half], () => signatureNamed(chosen[half]).verifier(publicKey[half], core)),
        ),
      ),
  }),
});
