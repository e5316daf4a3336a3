// Host arithmetic. BigInt is used once per key and never per item.

export function toBigInt(bytes: Uint8Array): bigint {
  return BigInt(bytes.reduce((hex, byte) => hex + byte.toString(16).padStart(2, '0'), '0x0'));
}

/** 1/a mod m, if there is one. */
export function invert(a: bigint, m: bigint): bigint | undefined {
  // Throughout, x · a ≡ r and y · a ≡ s (mod m).
  let [r, s, x, y] = [a % m, m, 1n, 0n];
  while (s !== 0n) {
    const quotient = r / s;
    [r, s, x, y] = [s, r - quotient * s, y, x - quotient * y];
  }
  return r === 1n ? (x + m) % m : undefined;
}

/** The sign of a − b, for numbers of equal length. */
export function compare(a: Uint8Array, b: Uint8Array): number {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return Math.sign(a[i]! - b[i]!);
  return 0;
}
