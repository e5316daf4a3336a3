// Makes a signature algorithm of a plug-in's `generate`, `sign` and `verify`.
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import type { Keyring } from '../keys/keyring.ts';
import { payloadOf } from '../layer/sample-stream.ts';
import { pairSigner, type Algorithm } from '../schemes/common/key-pair.ts';
import type { Signer } from '../schemes/common/stateless.ts';
import { bySize, operation, type Work } from '../work.ts';
import type { Caller } from './caller.ts';
import type { Definition } from './definition.ts';
import type { SelfTestResult } from './self-test.ts';
import { primitivesOf, uncounted } from './toolkit.ts';

/** What a plug-in declares at one choice of its parameters. */
export type Figures = Pick<Algorithm, 'name' | 'securityBits' | 'postQuantum' | 'bytes'>;

export interface ThreeFunctions {
  algorithm: Algorithm<unknown>;
  signerOf: (keys: Keyring) => Signer;
  selfTest(): SelfTestResult;
}

const TRIAL_MESSAGE = utf8ToBytes('Sigscope asks each plug-in to sign this message, and then to verify it.');

/** Without `given` work, the primitives of one trial signature are counted for each length of message. */
export function threeFunctionsOf(
  definition: Definition,
  caller: Caller,
  own: object,
  figures: Figures,
  given?: { signWork: Work; verifyWork: Work },
): ThreeFunctions {
  const call = (key: 'generate' | 'sign' | 'verify', ...args: unknown[]) =>
    caller.call(key, () => definition[key]!(...args, { ...own }));
  const { bytes } = figures;
  // The plug-in gets copies of the bytes, so that it cannot change those of the run.
  const algorithm: Algorithm<unknown> = {
    ...figures,
    generate(seed) {
      const { secretKey, publicKey } = (uncounted(() => call('generate', seed)) ?? {}) as Record<
        string,
        unknown
      >;
      return { secretKey, publicKey: caller.bytes('generate', 'publicKey', publicKey, bytes.publicKey) };
    },
    sign: (secretKey, message, fresh) =>
      caller.bytes('sign', 'signature', call('sign', secretKey, message.slice(), fresh), bytes.signature),
    verify: (...args) => caller.boolean('verify', call('verify', ...args.map((one) => one.slice()))),
    get signWork() {
      return workAt(TRIAL_MESSAGE.length).signWork;
    },
    get verifyWork() {
      return workAt(TRIAL_MESSAGE.length).verifyWork;
    },
  };

  let pair: ReturnType<typeof algorithm.generate> | undefined;
  const trialPair = () => (pair ??= algorithm.generate(sha256(utf8ToBytes('trial key'))));
  const trialSignature = (message: Uint8Array) =>
    algorithm.sign(trialPair().secretKey, message, { serial: 0, random: sha256(message) });

  function count(key: 'sign' | 'verify', run: () => unknown): Work {
    const parts = primitivesOf(run);
    if (parts.length === 0)
      throw caller.fault(
        key,
        'uses nothing that the toolkit counts; use or charge it, or give signUs and verifyUs',
      );
    return caller.work(key, operation(`own.${key}`, {}, parts));
  }

  const workAt = bySize((length) => {
    if (given) return given;
    const message = payloadOf(0, length);
    let signature: Uint8Array;
    return {
      signWork: count('sign', () => (signature = trialSignature(message))),
      verifyWork: count('verify', () => algorithm.verify(trialPair().publicKey, message, signature)),
    };
  });

  return {
    algorithm,
    signerOf: (keys) => ({
      ...pairSigner(algorithm, keys),
      signWork: (length) => workAt(length).signWork,
      verifyWork: (length) => workAt(length).verifyWork,
    }),
    /** Signs one message. Verifies it unchanged, and with its first or last byte altered. */
    selfTest() {
      const signature = trialSignature(TRIAL_MESSAGE);
      const accepts = (message: Uint8Array) => algorithm.verify(trialPair().publicKey, message, signature);
      const alteredAt = (at: number) => TRIAL_MESSAGE.map((byte, i) => (i === at ? byte ^ 1 : byte));
      return {
        fault: accepts(TRIAL_MESSAGE)
          ? undefined
          : 'verify refuses a genuine signature; try "sigscope check"',
        acceptsAltered: [0, TRIAL_MESSAGE.length - 1].map(alteredAt).some(accepts),
      };
    },
  };
}
