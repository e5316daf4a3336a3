import type { Address, Exports } from './exports.ts';

/** Enough for most calls, which then allocate nothing. */
const SCRATCH_BYTES = 1 << 20;
const MAX_BLOCK_BYTES = 2 ** 31 - 1;
const PAGE_BYTES = 1 << 16;
const MOST_DOUBLED_BYTES = 1 << 28;

/** The module's memory: blocks that last until they are freed, and scratch space that lasts for one call. */
export class Heap {
  bytes: Uint8Array;
  words: Uint32Array;
  readonly #exports: Exports;
  readonly #scratch: Address;
  #used = 0;
  readonly #overflow: Address[] = [];

  constructor(exports: Exports) {
    this.#exports = exports;
    this.bytes = new Uint8Array(exports.memory.buffer);
    this.words = new Uint32Array(exports.memory.buffer);
    this.#scratch = this.allocate(SCRATCH_BYTES);
  }

  /** May grow the memory, which replaces `bytes` and `words`. */
  allocate(length: number): Address {
    const address = length <= MAX_BLOCK_BYTES ? this.#exports.malloc(length) : 0;
    const { memory } = this.#exports;
    if (memory.buffer !== this.bytes.buffer) {
      // `malloc` adds only what it needs, and V8 collects garbage at every growth. Untouched pages cost nothing.
      const { byteLength } = memory.buffer;
      if (byteLength < MOST_DOUBLED_BYTES) memory.grow(byteLength / PAGE_BYTES);
      this.bytes = new Uint8Array(memory.buffer);
      this.words = new Uint32Array(memory.buffer);
    }
    if (address === 0) throw new RangeError(`the core has no room for ${length} more bytes`);
    return address;
  }

  free(address: Address): void {
    this.#exports.free(address);
  }

  /** Word-aligned space until the next `releaseScratch`. Like `allocate`, it may replace the views. */
  scratch(length: number): Address {
    if (length > SCRATCH_BYTES - this.#used) {
      const address = this.allocate(length);
      this.#overflow.push(address);
      return address;
    }
    const address = this.#scratch + this.#used;
    this.#used += (length + 3) & ~3;
    return address;
  }

  releaseScratch(): void {
    this.#used = 0;
    if (this.#overflow.length === 0) return;
    for (const address of this.#overflow.splice(0)) this.free(address);
  }
}
