// What a scheme reports to be priced: a whole operation, and the primitives that it is made of.

export type WorkParams = Record<string, string | number | boolean>;

export interface Work {
  op: string;
  params: WorkParams;
  count: number;
  /** What one of these is made of. Primitives have no parts. */
  parts: Work[];
  /** Set if the parts only stand in for it: where their number comes from. */
  rule?: string;
  /** The time of one, as the user gave it. It holds on every device. */
  givenUs?: number;
}

/** The primitives, with the parameters that their prices may depend on. */
export const PRIMITIVES: Record<string, string[]> = {
  'sha256.block': [],
  'memory.copy32': [],
  'mod.multiply': ['modulusBits'],
  'rsa.private': ['modulusBits'],
  'rsa.longPublic': ['modulusBits'],
  'curve.fixedBase': ['curve'],
  'curve.doubleBase': ['curve'],
};

export const operation = (op: string, params: WorkParams, parts: Work[]): Work => ({
  op,
  params,
  count: 1,
  parts,
});

export const times = (count: number, work: Work): Work => ({ ...work, count: count * work.count });

/** Compressions in the SHA-256 of this many bytes: padding adds at least nine. */
export const sha256Blocks = (bytes: number): number => Math.floor((bytes + 8) / 64) + 1;

export const hashBlocks = (count: number): Work => times(count, operation('sha256.block', {}, []));

export const hashing = (bytes: number): Work => hashBlocks(sha256Blocks(bytes));

/** The inner hash takes a key block and the message; the outer one a key block and a digest. */
export const hmacHashing = (bytes: number): Work => hashBlocks(sha256Blocks(64 + bytes) + 2);

/** MGF1 hashes its input and a four-byte counter once for every 32 bytes of the modulus. */
export const fdhBlocks = (bytes: number, modulusBits: number): number =>
  Math.ceil(modulusBits / 256) * sha256Blocks(bytes + 4);

export const copying = (values: number): Work => times(values, operation('memory.copy32', {}, []));

export const multiplying = (count: number, modulusBits: number): Work =>
  times(count, operation('mod.multiply', { modulusBits }, []));

export const rsaPrivate = (modulusBits: number): Work => operation('rsa.private', { modulusBits }, []);

/** x³ takes a squaring and a multiplication; x^65537 sixteen squarings and a multiplication. */
export const rsaPublic = (modulusBits: number, exponent: number): Work =>
  multiplying(exponent === 3 ? 2 : 17, modulusBits);

/** With the least prime above the modulus's range as the exponent: a chain of one squaring for each bit. */
export const rsaLongPublic = (modulusBits: number): Work => operation('rsa.longPublic', { modulusBits }, []);

/**
 * A product of powers of fixed bases, by two combs of five teeth. In each column a comb squares once and
 * multiplies once per base; four more multiplications join the two.
 */
export const combPower = (bases: number, exponentBits: number, modulusBits: number): Work =>
  multiplying(2 * Math.ceil(exponentBits / 10) * (1 + bases) + 4, modulusBits);

/** Keeps one `Work` per size, so that a price list can remember each by identity. */
export function bySize(make: (size: number) => Work): (size: number) => Work {
  const known = new Map<number, Work>();
  return (size) => known.get(size) ?? known.set(size, make(size)).get(size)!;
}
