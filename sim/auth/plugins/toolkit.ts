// What a plug-in is handed: the core's hashing and arithmetic, which count the primitives that they use, and the parts
// from which built-in schemes are made. docs/reference/plug-ins.md describes each.
import { pow } from '@noble/curves/abstract/modular.js';
import { bytesToNumberBE, numberToBytesBE } from '@noble/curves/utils.js';
import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Core, RsaPrivateKey } from '../../../wasm/index.ts';
import { readUint, sameBytes, uintBytes, type Bytes } from '../../base/bytes.ts';
import { baseParam } from '../announced/params.ts';
import { checkOnce } from '../protocol.ts';
import { coverageParam } from '../schemes/common/shared-params.ts';
import {
  CALL,
  copying,
  fdhHashing,
  hashBlocks,
  hashing,
  hmacHashing,
  modularSetup,
  multiplying,
  operation,
  overhead,
  picking,
  rsaPrivate,
  rsaPublic,
  times,
  type Work,
} from '../work.ts';

/** The work of the count that is under way, if any is. */
let tally: Work[] | undefined;

function tallying<Value>(parts: Work[] | undefined, run: () => Value): Value {
  const outer = tally;
  tally = parts;
  try {
    return run();
  } finally {
    tally = outer;
  }
}

/** Runs `run` without counting it. It is for what a real signer would have made beforehand. */
export const uncounted = <Value>(run: () => Value): Value => tallying(undefined, run);

/** Returns the primitives that `run` uses through any toolkit. */
export function primitivesOf(run: () => unknown): Work[] {
  const parts: Work[] = [];
  tallying(parts, run);
  return parts;
}

/** Adds work that the toolkit cannot see to the count. */
const charge = (...work: Work[]): void => void tally?.push(...work);

/** Returns a function from sizes to the work of `run` at those sizes. `run` is called once for each list of sizes. */
function counted<Sizes extends number[]>(name: string, run: (...sizes: Sizes) => unknown) {
  const known = new Map<string, Work>();
  return (...sizes: Sizes): Work => {
    const key = sizes.join();
    if (!known.has(key)) {
      const parts = primitivesOf(() => run(...sizes));
      if (parts.length === 0) throw new Error(`"${name}" uses nothing that the toolkit counts`);
      known.set(key, operation(`own.${name}`, {}, parts));
    }
    return known.get(key)!;
  };
}

const ONE_CALL = overhead(CALL);

function hashingIn({ hash }: Core) {
  return {
    sha256(...parts: Bytes[]): Bytes {
      const message = concatBytes(...parts);
      charge(hashing(message.length), ...overhead({ calls: 1 }));
      return hash.sha256(message);
    },

    hmac(key: Bytes, ...parts: Bytes[]): Bytes {
      const message = concatBytes(...parts);
      charge(hmacHashing(message.length), ...(key.length > 64 ? [hashing(key.length)] : []), ...ONE_CALL);
      return hash.hmac([{ key, message }])[0]!;
    },

    /** H(start), H(H(start)) and so on, joined. There may be up to 2^20 steps. */
    hashChain(start: Bytes, steps: number): Bytes {
      if (steps > 0) charge(hashing(start.length), hashBlocks(steps - 1), ...overhead({ calls: 1 }));
      return hash.chain(start, steps);
    },

    /** A full-domain hash: MGF1 with SHA-256, as long as the modulus, with its top bit cleared. */
    fdh(message: Bytes, modulusBits: number): Bytes {
      charge(...fdhHashing(1, message.length, modulusBits), ...ONE_CALL);
      const inputs = Array.from({ length: Math.ceil(modulusBits / 256) }, (_, i) => [
        message,
        uintBytes(i, 4),
      ]);
      const mask = hash
        .sha256Batch(concatBytes(...inputs.flat()), message.length + 4)
        .slice(0, modulusBits / 8);
      mask[0]! &= 0x7f;
      return mask;
    },
  };
}

/** Numbers are big-endian, and as long as the modulus. The modulus is odd, with its top bit set. */
function arithmeticIn({ bignum, rsa }: Core) {
  // The core prepares the modulus anew for each product, so a series of products is quicker in BigInt.
  return {
    product(factors: Bytes[], n: Bytes): Bytes {
      charge(multiplying(factors.length - 1, 8 * n.length), modularSetup(8 * n.length), ...ONE_CALL);
      if (factors.some(({ length }) => length !== n.length))
        throw new RangeError('each factor must be as long as the modulus');
      const modulus = bytesToNumberBE(n);
      const product = factors.map((one) => bytesToNumberBE(one)).reduce((a, b) => (a * b) % modulus);
      return numberToBytesBE(product, n.length);
    },

    /** It is counted as a squaring for each bit of the exponent's bytes, and a multiplication for every four bits. */
    power(base: Bytes, exponent: Bytes, n: Bytes): Bytes {
      if (exponent.length > n.length) throw new RangeError('the exponent is longer than the modulus');
      charge(multiplying(10 * exponent.length, 8 * n.length), modularSetup(8 * n.length), ...ONE_CALL);
      const b = concatBytes(new Uint8Array(n.length - exponent.length), exponent);
      return bignum.power([{ a: base, b, n }])[0]!;
    },

    /** Generating a key is not counted. `exponent` is 3 or 65537. */
    rsaKey: (seed: Bytes, modulusBits: number, exponent: number): RsaPrivateKey =>
      rsa.generate(seed, modulusBits, exponent),

    rsaPrivate(key: RsaPrivateKey, value: Bytes): Bytes {
      charge(rsaPrivate(8 * value.length), ...ONE_CALL);
      return rsa.privateOp(key, [value])[0]!;
    },

    /** Returns undefined unless `value` is below n, because a signature plus n must not pass for the signature. */
    rsaPublic(value: Bytes, exponent: number, n: Bytes): Bytes | undefined {
      if (exponent !== 3 && exponent !== 65537) throw new RangeError('the exponent must be 3 or 65537');
      charge(...rsaPublic(8 * n.length, exponent), ...ONE_CALL);
      const differs = n.findIndex((byte, i) => byte !== value[i]);
      if (value.length !== n.length || differs < 0 || value[differs]! > n[differs]!) return undefined;
      return numberToBytesBE(pow(bytesToNumberBE(value), BigInt(exponent), bytesToNumberBE(n)), n.length);
    },
  };
}

export const toolkitOf = (core: Core) => ({
  ...hashingIn(core),
  ...arithmeticIn(core),
  concat: (...parts: Bytes[]): Bytes => concatBytes(...parts),
  split: (bytes: Bytes, size: number): Bytes[] =>
    Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
      bytes.subarray(size * i, size * (i + 1)),
    ),
  equal: sameBytes,
  utf8: (text: string): Bytes => utf8ToBytes(text),
  uintBytes,
  readUint,
  counted,
  uncounted,
  charge,
  work: {
    operation,
    times,
    hashing,
    hashBlocks,
    hmacHashing,
    multiplying,
    rsaPrivate,
    copying,
    picking,
    overhead,
  },
  checkOnce,
  /** Parameters that a plug-in may list under the same names, with the meaning that they have in built-in schemes. */
  shared: { base: baseParam('Base signature', 'announcement'), coverage: coverageParam },
});

export type Toolkit = ReturnType<typeof toolkitOf>;
