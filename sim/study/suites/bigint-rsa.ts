// The RSA private operation in BigInt, doing the same work as the core, for e = 65537.
const E = 65537n;
const WINDOW_BITS = 5;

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
export function bigintOperation(p: bigint, q: bigint): (x: bigint) => bigint {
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
