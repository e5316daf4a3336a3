/**
 * Numbers are k big-endian bytes, for a modulus of exactly 8k bits. Calls take batches of any length, may overlap,
 * and answer in order. Arguments are read while a call runs, so leave them unchanged until it settles.
 * Misuse rejects with a `RangeError` and does no harm; anything else rejects with a `GpuError`.
 */
import type { GpuError } from './gpu-error.ts';

export interface GpuPublicKey {
  readonly n: Uint8Array;
  readonly e: number;
}

/** p and q have k/2 bytes each. */
export interface PrivateKey extends GpuPublicKey {
  readonly p: Uint8Array;
  readonly q: Uint8Array;
}

/** The claim that s^e is the product of the factors, mod n. */
export interface ProductClaim {
  readonly factors: readonly Uint8Array[];
  readonly s: Uint8Array;
}

export interface Adapter {
  readonly name: string;
  /** The "GPU" is a program on the CPU, such as SwiftShader. Say so wherever its times are shown. */
  readonly software: boolean;
}

export interface Gpu {
  readonly adapter: Adapter;
  /** Resolves, with the cause, once the device is lost or destroyed. Every pending and later call then rejects. */
  readonly lost: Promise<GpuError>;
  supports(modulusBits: number): boolean;
  /**
   * x^d mod n for each x below n. The results are UNCHECKED: the caller must check each with the public exponent,
   * on the CPU, before it is used, because one wrong CRT half gives away the key.
   */
  privateOp(key: PrivateKey, values: readonly Uint8Array[]): Promise<Uint8Array[]>;
  /** The product mod n of each item's 1 to 32 factors, which need not be below n. */
  products(n: Uint8Array, items: readonly (readonly Uint8Array[])[]): Promise<Uint8Array[]>;
  /** Whether s has k bytes, 0 < s < n, and the claim holds. Factors are as for `products`. */
  verify(key: GpuPublicKey, items: readonly ProductClaim[]): Promise<boolean[]>;
  destroy(): void;
}
