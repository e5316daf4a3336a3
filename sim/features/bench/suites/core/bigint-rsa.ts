// The RSA private operation in BigInt, doing the same work as the core, for e = 65537.
import { invert } from '@noble/curves/abstract/modular.js';
import type { CrtKey } from '../peers.ts';

const WINDOW_BITS = 5;

export function crtKey(p: bigint, q: bigint): CrtKey {
  const e = 65537n;
  const d = invert(e, (p - 1n) * (q - 1n));
  return { n: p * q, e, d, p, q, dp: d % (p - 1n), dq: d % (q - 1n), qi: invert(q, p) };
}

/** x^exponent mod prime in fixed windows, with the exponent split beforehand. */
function halfOperation(exponent: bigint, prime: bigint): (x: bigint) => bigint {
  const windows = Array.from(exponent.toString(2 ** WINDOW_BITS), (digit) =>
    parseInt(digit, 2 ** WINDOW_BITS),
  );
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
export function bigintOperation({ n, p, q, dp, dq, qi }: CrtKey): (x: bigint) => bigint {
  const [modP, modQ] = [halfOperation(dp, p), halfOperation(dq, q)];
  return (x) => {
    const sq = modQ(x);
    const s = sq + q * (((modP(x) + p - (sq % p)) * qi) % p);
    let power = s;
    for (let i = 0; i < 16; i++) power = (power * power) % n;
    if ((power * s) % n !== x) throw new Error('the BigInt peer failed its fault check');
    return s;
  };
}
