// What a scheme reports to be priced: a whole operation, and the primitives that it is made of.

export type WorkParams = Record<string, string | number | boolean>;

export interface Work {
  op: string;
  params: WorkParams;
  count: number;
  /** The parts of one such operation. */
  parts: Work[];
  /** Set if the parts only approximate the operation. It says how their count was chosen. */
  rule?: string;
  /** The time of one operation, as the user gave it. It holds on every device. */
  givenUs?: number;
}

/** The overheads of Sigscope's own code around the cryptography. They are free on a device that has no price. */
export const OVERHEADS: Record<string, string[]> = {
  'core.call': [],
  'core.record': [],
  'memory.array': [],
  'memory.buffer': [],
  'memory.move32': [],
  'memory.pick': ['valueBytes'],
  'key.lookup': [],
  'message.receive': [],
  'mod.setup': ['modulusBits'],
};

/**
 * The primitives, with the parameters that their prices may depend on. Some have parts, which are charged instead on a
 * device that has no price for the primitive.
 */
export const PRIMITIVES: Record<string, string[]> = {
  'sha256.block': [],
  'sha256.calls': [],
  'sha256.lanes': ['itemBytes'],
  'sha256.step': ['valueBytes', 'saltBytes'],
  'gmac.block': [],
  'memory.copy32': [],
  'memory.recall': [],
  'mod.multiply': ['modulusBits'],
  'mod.square': ['modulusBits'],
  'mod.reduce': ['modulusBits'],
  'scalar.multiply': ['group'],
  'rsa.private': ['modulusBits'],
  'rsa.longPublic': ['modulusBits'],
  'curve.fixedBase': ['curve'],
  'curve.doubleBase': ['curve'],
  ...OVERHEADS,
};

export const operation = (op: string, params: WorkParams, parts: Work[]): Work => ({
  op,
  params,
  count: 1,
  parts,
});

export const times = (count: number, work: Work): Work => ({ ...work, count: count * work.count });

export const everyPart = (work: Work): Work[] => [work, ...work.parts.flatMap(everyPart)];

/** Counts the compressions in the SHA-256 of this many bytes. Padding adds at least nine bytes. */
export const sha256Blocks = (bytes: number): number => Math.floor((bytes + 8) / 64) + 1;

/** Counts GMAC's blocks of 16 bytes: the message's, one for the lengths, and one of AES for the mask. */
export const gmacBlocks = (bytes: number): number => Math.ceil(bytes / 16) + 2;

const OVERHEAD_OPS = {
  /** Calls into WebAssembly that pass one byte string in and get a short one back. */
  calls: 'core.call',
  /** Structs of byte strings that are laid out in memory for a call. */
  records: 'core.record',
  /** Allocations of short arrays, and of views into long ones. */
  arrays: 'memory.array',
  /** Allocations of more than 64 bytes, which JavaScript engines keep outside their heap. */
  buffers: 'memory.buffer',
  /** Clearing and filling 32 bytes of a new buffer. */
  moves: 'memory.move32',
  lookups: 'key.lookup',
  receipts: 'message.receive',
};

export const overhead = (counts: Partial<Record<keyof typeof OVERHEAD_OPS, number>>): Work[] =>
  Object.entries(counts).map(([kind, count]) =>
    times(count, operation(OVERHEAD_OPS[kind as keyof typeof counts], {}, [])),
  );

/** The work of finding values by index, and copying or comparing them in JavaScript. */
export const picking = (count: number, valueBytes = 32): Work =>
  times(count, operation('memory.pick', { valueBytes }, []));

/** `count` uses of a primitive. A device that has no price for it is charged the `plain` work instead. */
export const instead = (count: number, op: string, params: WorkParams, plain: Work): Work =>
  times(count, operation(op, params, [times(1 / count, plain)]));

export const hashBlocks = (count: number): Work => times(count, operation('sha256.block', {}, []));

/** `blocks` compressions of inputs of about `itemBytes`, which take `passes` passes in four SIMD lanes. */
export const inLanes = (blocks: number, passes: number, itemBytes: number): Work =>
  passes > 0 ? instead(passes, 'sha256.lanes', { itemBytes }, hashBlocks(blocks)) : hashBlocks(blocks);

/** The core hashes items of equal length four at a time. If exactly one is left over, it is hashed alone. */
export function batchHashing(items: number, itemBytes: number): Work[] {
  const blocksEach = sha256Blocks(itemBytes);
  const alone = items % 4 === 1 ? 1 : 0;
  return [
    inLanes((items - alone) * blocksEach, Math.ceil((items - alone) / 4) * blocksEach, itemBytes),
    hashBlocks(alone * blocksEach),
  ];
}

/** The work of steps along several hash chains in parallel. Each step hashes one block. */
export const walking = (steps: number, valueBytes: number, saltBytes: number): Work =>
  times(steps, operation('sha256.step', { valueBytes, saltBytes }, [hashBlocks(1)]));

export const hashing = (bytes: number): Work => hashBlocks(sha256Blocks(bytes));

/** The inner hash takes a key block and the message; the outer one a key block and a digest. */
export const hmacHashing = (bytes: number): Work => hashBlocks(sha256Blocks(64 + bytes) + 2);

/** MGF1 hashes its input and a four-byte counter once for every 32 bytes of the modulus. */
export const fdhBlocks = (bytes: number, modulusBits: number): number =>
  Math.ceil(modulusBits / 256) * sha256Blocks(bytes + 4);

/** The work of `count` full-domain hashes. The core hashes whole input blocks once, then four counters at a time. */
export function fdhHashing(count: number, bytes: number, modulusBits: number): Work[] {
  const shared = Math.floor(bytes / 64);
  const passes = Math.ceil(modulusBits / 1024) * sha256Blocks((bytes % 64) + 4);
  return [
    hashBlocks(count * shared),
    inLanes(count * (fdhBlocks(bytes, modulusBits) - shared), count * passes, 32),
  ];
}

export const hmacWork = (
  step: 'sign' | 'verify',
  bytes: number,
  around: Parameters<typeof overhead>[0],
): Work => operation(`hmac.${step}`, {}, [hmacHashing(bytes), ...overhead({ arrays: 1, ...around })]);

/** The overhead of a call with one record. Most calls into the core are of this kind. */
export const CALL = { calls: 1, records: 1 };

/** A message is received, its key is found, and one call checks it. */
export const CHECK = { ...CALL, lookups: 1, receipts: 1 };

/** One hop's share of checking a path. */
export const hopCheck = (hops: number) => ({
  calls: 1 / hops,
  records: 1 + 1 / hops,
  lookups: 1,
  receipts: 1 / hops,
});

export const copying = (values: number): Work => times(values, operation('memory.copy32', {}, []));

export const multiplying = (count: number, modulusBits: number): Work =>
  times(count, operation('mod.multiply', { modulusBits }, []));

/** Successive squarings. The kernel has two lanes, so one squaring takes as long as two independent ones. */
const squaring = (count: number, lanes: 1 | 2, modulusBits: number): Work =>
  instead(count, 'mod.square', { modulusBits }, multiplying(count * lanes, modulusBits));

/** The work of loading a key, and of converting numbers to and from the kernel's form. */
export const modularSetup = (modulusBits: number): Work => operation('mod.setup', { modulusBits }, []);

export const rsaPrivate = (modulusBits: number): Work => operation('rsa.private', { modulusBits }, []);

/** x³ takes a squaring and a multiplication; x^65537 sixteen squarings and a multiplication. */
export const rsaPublic = (modulusBits: number, exponent: number): Work[] => [
  squaring(exponent === 3 ? 1 : 16, 1, modulusBits),
  multiplying(1, modulusBits),
  modularSetup(modulusBits),
];

/** The public operation with a prime exponent longer than the modulus. It takes one squaring for each bit. */
export const rsaLongPublic = (modulusBits: number): Work => operation('rsa.longPublic', { modulusBits }, []);

/**
 * A product of powers of fixed bases, by two combs of five teeth. In each column a comb squares once and
 * multiplies once per base; four more multiplications join the two.
 */
export function combPower(bases: number, exponentBits: number, modulusBits: number): Work[] {
  const columns = Math.ceil(exponentBits / 10);
  return [squaring(columns, 2, modulusBits), multiplying(2 * columns * bases + 4, modulusBits)];
}

/** Caches one `Work` for each size, so that a price list can cache each price by object identity. */
export function bySize<Made = Work>(make: (size: number) => Made): (size: number) => Made {
  const known = new Map<number, Made>();
  let lastSize = -1;
  let last: Made;
  return (size) => {
    if (size !== lastSize) last = known.get(size) ?? known.set(size, make(size)).get(size)!;
    lastSize = size;
    return last;
  };
}
