// HAA's three stages as cases to time. Both sides start from bytes in the CPU's memory and end with bytes there,
// so the GPU's times include its transfers, the hashing, and the screening of tokens.
import { concatBytes } from '@noble/hashes/utils.js';
import type { Gpu } from '../../../../shaders/index.ts';
import type { Core } from '../../../../wasm/index.ts';
import { sameBytes, type Bytes } from '../../../base/bytes.ts';
import { fullDomainHashes, signOnGpu } from '../../../auth/supply/gpu-signing.ts';
import { HAA, haaWorkload } from './workload.ts';
import type { Case } from '../timing.ts';

export const STAGES = ['offline', 'online', 'verify'] as const;
export type HaaStage = (typeof STAGES)[number];

/** Longer batches repeat this many messages. That changes no timing, and the expected results stay quick to find. */
const DISTINCT = 64;
/** One signature in this many is corrupted, so that a verifier that accepts everything fails its check. */
const SPOILT_EVERY = 16;

const allSame = (made: Bytes[], expected: Bytes[]) => () =>
  made.length === expected.length && made.every((bytes, i) => sameBytes(bytes, expected[i]!));

/** Returns a function that makes the case for a stage and batch size, on `gpu` or else in WebAssembly. */
export function haaStages(core: Core): (stage: HaaStage, batch: number, gpu?: Gpu) => Case {
  const workload = haaWorkload(core);
  const { key } = workload;
  const { publicKey } = key;
  const { n } = publicKey;
  const distinct = Array.from({ length: DISTINCT }, (_, i) => {
    const message = workload.message(i);
    const factors = workload.factors(message, message.token.obtain());
    const signature = core.ra.sign(publicKey, [factors])[0]!;
    const genuine = i % SPOILT_EVERY !== SPOILT_EVERY - 1;
    const received = signature.slice();
    if (!genuine) received[received.length - 1]! ^= 1;
    const hashed = [message.token, ...message.entries].map((request) => request.messages()[0]!);
    return { message, factors, signature, genuine, received, hashed };
  });
  type Items = typeof distinct;

  const stages: Record<HaaStage, (items: Items, gpu?: Gpu) => Case['run']> = {
    offline(items, gpu) {
      const messages = items.map(({ hashed }) => hashed[0]!);
      const tokens = items.map(({ factors }) => factors.token);
      return async () =>
        allSame(gpu ? await signOnGpu(core, gpu, key, messages) : core.rsa.sign(key, messages), tokens);
    },
    online(items, gpu) {
      const factors = items.map((item) => item.factors);
      const lists = factors.map(({ token, entries }) => [token, ...entries]);
      const signatures = items.map(({ signature }) => signature);
      const onGpu = async (device: Gpu) =>
        (await device.products(n, lists)).map((s, i) => concatBytes(factors[i]!.nonce, s));
      return async () => allSame(gpu ? await onGpu(gpu) : core.ra.sign(publicKey, factors), signatures);
    },
    verify(items, gpu) {
      const messages = items.map(({ message }) => message);
      const signatures = items.map(({ received }) => received);
      const inputs = items.flatMap(({ hashed }) => hashed);
      const onGpu = (device: Gpu) => {
        const hashes = fullDomainHashes(core, inputs, n.length);
        const claims = signatures.map((signature, i) => ({
          factors: hashes.slice(i * HAA.factors, (i + 1) * HAA.factors),
          s: signature.subarray(-n.length),
        }));
        return device.verify(publicKey, claims);
      };
      return async () => {
        const verdicts = gpu ? await onGpu(gpu) : workload.verify(messages, signatures);
        return () => items.every(({ genuine }, i) => verdicts[i] === genuine);
      };
    },
  };

  return (stage, batch, gpu) => {
    const items = Array.from({ length: batch }, (_, i) => distinct[i % DISTINCT]!);
    return { id: `ra.${stage}`, impl: gpu ? 'webgpu' : 'wasm', batch, run: stages[stage](items, gpu) };
  };
}
