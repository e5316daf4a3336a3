// Boneh, Gentry, Lynn and Shacham, "Aggregate and Verifiably Encrypted Signatures from Bilinear Maps",
// Eurocrypt 2003, from mcl-wasm: σ = Σ x_i·H(v_i ‖ m_i), valid if e(σ, g) = Π e(H(v_i ‖ m_i), v_i).
// Departures: the curve is BLS12-381, with σ in G1; and hashing each signer's key v_i with its message takes
// the place of the rule that the messages differ.
import { concatBytes } from '@noble/hashes/utils.js';
import type { Fr, G1 } from 'mcl-wasm';
import { z } from 'zod';
import { likeP256, onDemand } from './common/back-end.ts';
import type { Bytes } from '../../base/bytes.ts';
import { keyPairScheme, pairOf, type Algorithm } from './common/key-pair.ts';
import { defineScheme, type PathSigner } from '../scheme.ts';
import { times, type Work } from '../work.ts';

const SIGNATURE_BYTES = 48;

/** The standard generator of G2, compressed. */
const GENERATOR =
  '93e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e' +
  '024aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8';

const library = onDemand(async () => {
  const mcl = await import('mcl-wasm');
  await mcl.init(mcl.BLS12_381);
  mcl.setETHserialization(true);
  mcl.setMapToMode(mcl.IRTF);
  mcl.verifyOrderG1(true);
  mcl.verifyOrderG2(true);
  return { mcl, g: mcl.deserializeHexStrToG2(GENERATOR) };
});

/** Undefined unless the bytes are a point of the group, other than zero. */
function decode<Point extends Pick<G1, 'deserialize' | 'isZero'>>(point: Point, bytes: Bytes) {
  try {
    point.deserialize(bytes);
  } catch {
    return undefined;
  }
  return point.isZero() ? undefined : point;
}

const hashed = (publicKey: Bytes, message: Bytes) =>
  library.get().mcl.hashAndMapToG1(concatBytes(publicKey, message));

function holds(signed: { publicKey: Bytes; message: Bytes }[], signature: Bytes): boolean {
  const { mcl, g } = library.get();
  const sigma = decode(new mcl.G1(), signature);
  if (!sigma) return false;
  let product = mcl.millerLoop(mcl.neg(sigma), g);
  for (const { publicKey, message } of signed) {
    const v = decode(new mcl.G2(), publicKey);
    if (!v) return false;
    product = mcl.mul(product, mcl.millerLoop(hashed(publicKey, message), v));
  }
  return mcl.finalExp(product).isOne();
}

interface Secret {
  x: Fr;
  publicKey: Bytes;
}

const signOne = ({ x, publicKey }: Secret, message: Bytes) =>
  library.get().mcl.mul(hashed(publicKey, message), x);

// The published times are 1.9 ms to sign and 18.9 + 6.6n ms to verify. Each is divided by ECDSA's 2.8 ms.
const ON_CORE_I3 = 'published for the Core i3';
const signWork = likeP256('bgls.sign', {}, 0.68, ON_CORE_I3);

/** The work's count is the number of signers, which share the cost of the final exponentiation. */
const verifyWork = (signers: number): Work =>
  times(
    signers,
    likeP256('bgls.verify', {}, Math.round((100 * (18.9 / signers + 6.6)) / 2.8) / 100, ON_CORE_I3),
  );

const algorithm: Algorithm<Secret> = {
  name: 'bgls',
  securityBits: 120,
  bytes: { signature: SIGNATURE_BYTES, publicKey: 96, secretKey: 32 },
  generate(seed) {
    const { mcl, g } = library.get();
    const x = new mcl.Fr();
    x.setBigEndianMod(seed);
    const publicKey = mcl.mul(g, x).serialize();
    return { publicKey, secretKey: { x, publicKey } };
  },
  sign: (secret, message) => signOne(secret, message).serialize(),
  verify: (publicKey, message, signature) => holds([{ publicKey, message }], signature),
  signWork,
  verifyWork: verifyWork(1),
};

const path: PathSigner = {
  verifyFirst: false,
  size: () => SIGNATURE_BYTES,
  extend(aggregate, _, { keys, message }) {
    const { mcl } = library.get();
    const own = signOne(pairOf(algorithm, keys).secretKey, message);
    // If the aggregate is not a valid point, the hop passes on only its own point, which then fails to verify.
    const before = aggregate?.length === SIGNATURE_BYTES && decode(new mcl.G1(), aggregate);
    return (before ? mcl.add(before, own) : own).serialize();
  },
  verify(hops, signature) {
    if (hops.length === 0) return 'empty-path';
    if (signature.length !== SIGNATURE_BYTES) return 'length';
    const signed = hops.map(({ keys, message }) => ({
      publicKey: pairOf(algorithm, keys).publicKey,
      message,
    }));
    return holds(signed, signature) ? 'ok' : 'equation';
  },
  extendWork: () => signWork,
  verifyWork,
};

export const bgls = defineScheme({
  id: 'bgls',
  name: 'BGLS',
  summary: 'A pairing-based aggregate: 48 bytes however long the path, and a pairing per signer to verify.',
  color: '#0e5715',
  priced: { 'bgls.sign': [], 'bgls.verify': [] },
  detail: () => 'BLS12-381',
  backEnd: 'WebAssembly (mcl-wasm)',
  load: library.load,
  anatomy: () => ({
    explanation:
      'Each signer hashes its key and message to a curve point, multiplies that by its secret, and adds the result to what it was handed. One pairing per signer, and one for the sum, show that the sum is right.',
    parts: [{ name: 'σ', bytes: SIGNATURE_BYTES, meaning: 'The sum of all the signers’ points, compressed' }],
  }),
  ...keyPairScheme(z.strictObject({}), () => algorithm),
  path: () => path,
});
