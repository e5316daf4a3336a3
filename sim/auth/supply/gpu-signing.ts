// RSA-FDH with the exponentiations on the GPU, and the hashing and the fault check on the CPU.
import { group, range } from 'd3-array';
import type { Gpu } from '../../../shaders/index.ts';
import { compare } from '../../../shaders/integers.ts';
import type { Core, RsaPrivateKey, RsaPublicKey } from '../../../wasm/index.ts';
import { sameBytes, type Bytes } from '../../base/bytes.ts';
import { DIGEST_BYTES } from '../schemes/hashing/values.ts';

export type PrivateOp = Pick<Gpu, 'privateOp'>;

const COUNTER_BYTES = 4;
/** A prime, so that the sample falls on every position in a workgroup in turn. */
const SAMPLE_STRIDE = 509;

/** MGF1 with its top bit cleared, as in wasm/src/schemes/rsa_fdh.c. No modulus needs a counter above 15. */
export function fullDomainHashes(core: Core, messages: readonly Bytes[], modulusBytes: number): Bytes[] {
  const blocks = Math.ceil(modulusBytes / DIGEST_BYTES);
  const byLength = group(messages.keys(), (i) => messages[i]!.length);

  const hashes = new Array<Bytes>(messages.length);
  for (const [length, indices] of byLength) {
    const itemBytes = length + COUNTER_BYTES;
    const inputs = new Uint8Array(indices.length * blocks * itemBytes);
    for (let item = 0; item < indices.length * blocks; item++) {
      inputs.set(messages[indices[Math.floor(item / blocks)]!]!, item * itemBytes);
      inputs[(item + 1) * itemBytes - 1] = item % blocks;
    }
    const digests = core.hash.sha256Batch(inputs, itemBytes);
    indices.forEach((index, i) => {
      const start = i * blocks * DIGEST_BYTES;
      digests[start]! &= 0x7f;
      hashes[index] = digests.subarray(start, start + modulusBytes);
    });
  }
  return hashes;
}

/**
 * Screens a batch by (∏ s)^e = ∏ x mod n, which any one wrong root breaks. A product is the same in any order, so a
 * sample is also checked root by root, in case the GPU misplaces its results. Errors that are chosen to cancel pass.
 */
function areRoots(core: Core, key: RsaPublicKey, roots: Bytes[], values: Bytes[]): boolean {
  const product = (factors: Bytes[]) => core.condensed.combine(key, factors);
  function isRoot(root: Bytes, value: Bytes): boolean {
    // e − 1 is a power of two.
    let power = root;
    for (let reached = 1; reached < key.e - 1; reached *= 2) power = product([power, power]);
    return sameBytes(product([power, root]), value);
  }
  return (
    roots.length === values.length &&
    roots.every((root) => compare(root, key.n) < 0 && root.some((byte) => byte !== 0)) &&
    isRoot(product(roots), product(values)) &&
    range(roots.length - 1, -1, -SAMPLE_STRIDE).every((i) => isRoot(roots[i]!, values[i]!))
  );
}

/**
 * x^d mod n for one or more x above 0 and below n. Throws if the batch fails its screening, because with one wrong CRT
 * half, gcd(s^e − x, n) is a factor of n.
 */
export async function privateOpOnGpu(core: Core, gpu: PrivateOp, key: RsaPrivateKey, values: Bytes[]) {
  const { publicKey, p, q } = key;
  const roots = await gpu.privateOp({ n: publicKey.n, e: publicKey.e, p, q }, values);
  if (!areRoots(core, publicKey, roots, values)) {
    throw new Error('The GPU gave a wrong result, and its batch was thrown away.');
  }
  return roots;
}

export const signOnGpu = (core: Core, gpu: PrivateOp, key: RsaPrivateKey, messages: readonly Bytes[]) =>
  privateOpOnGpu(core, gpu, key, fullDomainHashes(core, messages, key.publicKey.n.length));
