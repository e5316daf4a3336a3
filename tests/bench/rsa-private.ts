// Times the RSA-2048 private operation against BigInt doing the same work. Runs in a page or a worker.
import { loadCore } from '../../wasm/index.ts';

const E = 65537n;
const WINDOW_BITS = 5;
// Slices are short, so that some of them escape a busy machine's other work.
const WARM_UP_SLICES = 20;
const SLICES = 200;
const OPERATIONS_PER_SLICE = 3;

const toHex = (bytes: Uint8Array) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
const toBigInt = (bytes: Uint8Array) => BigInt(`0x${toHex(bytes)}`);

function inverse(a: bigint, modulus: bigint): bigint {
  let [r, nextR, t, nextT] = [modulus, a % modulus, 0n, 1n];
  while (nextR !== 0n) {
    const quotient = r / nextR;
    [r, nextR, t, nextT] = [nextR, r - quotient * nextR, nextT, t - quotient * nextT];
  }
  return (t + modulus) % modulus;
}

/** x^d mod prime in fixed windows, with the exponent split beforehand. */
function halfOperation(prime: bigint): (x: bigint) => bigint {
  const digits = inverse(E, prime - 1n).toString(2 ** WINDOW_BITS);
  const windows = Array.from(digits, (digit) => parseInt(digit, 2 ** WINDOW_BITS));
  return (x) => {
    const base = x % prime;
    const table = [1n];
    for (let i = 1; i < 2 ** WINDOW_BITS; i++) table.push((table[i - 1]! * base) % prime);
    let result = 1n;
    for (const window of windows) {
      for (let i = 0; i < WINDOW_BITS; i++) result = (result * result) % prime;
      result = (result * table[window]!) % prime;
    }
    return result;
  };
}

/** CRT, then the same check with the public exponent that the core makes. */
function bigintOperation(p: bigint, q: bigint): (x: bigint) => bigint {
  const [n, qInverse, modP, modQ] = [p * q, inverse(q, p), halfOperation(p), halfOperation(q)];
  return (x) => {
    const sq = modQ(x);
    const s = sq + q * (((modP(x) + p - (sq % p)) * qInverse) % p);
    let power = s;
    for (let i = 0; i < 16; i++) power = (power * power) % n;
    if ((power * s) % n !== x) throw new Error('the BigInt peer failed its fault check');
    return s;
  };
}

function timed<Input, Output>(inputs: Input[], operate: (input: Input) => Output) {
  const start = performance.now();
  const outputs = inputs.map(operate);
  return { outputs, us: (1000 * (performance.now() - start)) / inputs.length };
}

/** Microseconds per operation, each the best of interleaved slices. Only the core pays for byte conversion. */
export async function measureRsaPrivate(): Promise<{ coreUs: number; bigintUs: number }> {
  const core = await loadCore();
  const key = core.rsa.generate(new Uint8Array(32), 2048, Number(E));
  const peer = bigintOperation(toBigInt(key.p), toBigInt(key.q));
  const values = Array.from({ length: OPERATIONS_PER_SLICE }, (_, i) => {
    const value = core.hash.chain(new Uint8Array(32).fill(i), 8);
    value[0]! &= 0x7f;
    return value;
  });
  const numbers = values.map(toBigInt);

  const best = { coreUs: Infinity, bigintUs: Infinity };
  for (let slice = -WARM_UP_SLICES; slice < SLICES; slice++) {
    const ours = timed(values, (value) => core.rsa.privateOp(key, [value])[0]!);
    const theirs = timed(numbers, peer);
    if (ours.outputs.some((output, i) => toBigInt(output) !== theirs.outputs[i])) {
      throw new Error('the core and BigInt disagree');
    }
    if (slice < 0) continue;
    best.coreUs = Math.min(best.coreUs, ours.us);
    best.bigintUs = Math.min(best.bigintUs, theirs.us);
  }
  return best;
}
