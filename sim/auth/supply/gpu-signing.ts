// RSA-FDH with the exponentiations on the GPU, and the hashing and the fault check on the CPU.
import { group } from 'd3-array';
import type { Gpu } from '../../../shaders/index.ts';
import type { Core, RsaPrivateKey } from '../../../wasm/index.ts';
import type { Bytes } from '../../base/bytes.ts';
import { DIGEST_BYTES } from '../schemes/hashing/values.ts';

const COUNTER_BYTES = 4;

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

/** Throws unless every signature verifies, because with one wrong CRT half, gcd(s^e − x, n) is a factor of n. */
export async function signOnGpu(core: Core, gpu: Gpu, key: RsaPrivateKey, messages: readonly Bytes[]) {
  const { publicKey, p, q } = key;
  const { n, e } = publicKey;
  const signatures = await gpu.privateOp({ n, e, p, q }, fullDomainHashes(core, messages, n.length));
  const items = messages.map((message, i) => ({ message, signature: signatures[i]! }));
  if (core.rsa.verify(publicKey, items).some((check) => check !== 'ok')) {
    throw new Error('The GPU gave a wrong result, and its batch was thrown away.');
  }
  return signatures;
}
