import type { Check } from '../types.ts';
import type { Address, Exports, Status } from './exports.ts';
import { Heap } from './heap.ts';

/** In the order of the header's sg_check. */
const CHECKS: readonly Check[] = [
  'ok',
  'length',
  'range',
  'equation',
  'root',
  'padding',
  'top-bit',
  'empty-path',
  'mac',
];

/** WebAssembly would silently truncate any other number. */
export function u32(value: number, name: string): number {
  if (value >>> 0 !== value) throw new RangeError(`${name} must be a whole number below 2^32, not ${value}`);
  return value;
}

/**
 * Lays out one call's arguments and reads back its results. Every field of the header's structs is one 32-bit
 * word, and sg_bytes and sg_buffer are two: an address and a length.
 */
export class CallFrame {
  readonly exports: Exports;
  readonly heap: Heap;

  constructor(exports: Exports) {
    this.exports = exports;
    this.heap = new Heap(exports);
  }

  /** Copies bytes in, and gives the words of their sg_bytes. */
  span(bytes: Uint8Array): [Address, number] {
    const address = this.heap.scratch(bytes.length);
    this.heap.bytes.set(bytes, address);
    return [address, bytes.length];
  }

  /** A struct, or an array of numbers. */
  words(values: readonly number[]): Address {
    const address = this.heap.scratch(4 * values.length);
    const { words } = this.heap;
    for (let i = 0, at = address / 4; i < values.length; i++) words[at + i] = values[i]!;
    return address;
  }

  /** An array of structs, each given by its words. */
  structs<Item>(items: readonly Item[], fields: (item: Item) => number[]): Address {
    const values: number[] = [];
    for (const item of items) for (const value of fields(item)) values.push(value);
    return this.words(values);
  }

  /** An sg_bytes. */
  input(bytes: Uint8Array): Address {
    return this.words(this.span(bytes));
  }

  /** An array of sg_bytes, followed by their bytes, each padded to whole words. */
  inputs(list: readonly Uint8Array[]): Address {
    let length = 8 * list.length;
    for (const item of list) length += item.length + (-item.length & 3);
    const table = this.heap.scratch(length);
    const { bytes, words } = this.heap;
    let [word, at] = [table / 4, table + 8 * list.length];
    for (const item of list) {
      words[word++] = at;
      words[word++] = item.length;
      bytes.set(item, at);
      at += item.length + (-item.length & 3);
    }
    return table;
  }

  /** An array of structs whose fields are all sg_bytes, in the order of `keys`. */
  records<Key extends string>(
    items: readonly Record<NoInfer<Key>, Uint8Array>[],
    keys: readonly Key[],
  ): Address {
    const fields: Uint8Array[] = [];
    for (const item of items) for (const key of keys) fields.push(item[key]);
    return this.inputs(fields);
  }

  /** Calls a function with one output per length, and returns a copy of each. */
  outputs<const Lengths extends readonly number[]>(
    lengths: Lengths,
    call: (...buffers: { [I in keyof Lengths]: Address }) => Status,
  ): { [I in keyof Lengths]: Uint8Array };
  outputs(lengths: readonly number[], call: (...buffers: Address[]) => Status): Uint8Array[] {
    try {
      const places = lengths.map((length): [Address, number] => [this.heap.scratch(length), length]);
      this.#check(call(...places.map((place) => this.words(place))));
      return places.map(([start, length]) => this.heap.bytes.slice(start, start + length));
    } finally {
      this.heap.releaseScratch();
    }
  }

  /** Calls a function whose one output is results of these lengths, joined, and returns a copy of each. */
  results(lengths: readonly number[], call: (buffer: Address) => Status): Uint8Array[] {
    const total = lengths.reduce((sum, length) => sum + length, 0);
    return this.#run(total, call, (at) => lengths.map((length) => this.heap.bytes.slice(at, (at += length))));
  }

  /** Calls a function with one output. */
  result(length: number, call: (buffer: Address) => Status): Uint8Array {
    return this.#run(length, call, (at) => this.heap.bytes.slice(at, at + length));
  }

  /** Calls a verifier. */
  checks(items: readonly unknown[], call: (buffer: Address) => Status): Check[] {
    return this.#run(items.length, call, (at) => items.map((_, i) => CHECKS[this.heap.bytes[at + i]!]!));
  }

  #run<Result>(length: number, call: (buffer: Address) => Status, read: (start: Address) => Result): Result {
    try {
      const start = this.heap.scratch(length);
      this.#check(call(this.words([start, length])));
      return read(start);
    } finally {
      this.heap.releaseScratch();
    }
  }

  #check(status: Status): void {
    if (status === 0) return;
    const { bytes } = this.heap;
    const cause = String.fromCharCode(...bytes.subarray(status, bytes.indexOf(0, status)));
    throw this.exports.sg_is_fault(status) ? new Error(cause) : new RangeError(cause);
  }
}

/** The lengths of a batch's results when they are all the same. */
export function each(items: readonly unknown[], length: number): number[] {
  return items.map(() => length);
}
