// The part of ASN.1's Basic Encoding Rules (X.690) that IEC 61850 uses: definite lengths only.
import { readUint, writeUint } from '../../base/bytes.ts';
import { InputError } from '../../base/input-error.ts';

const MAX_UINT32 = 0xffff_ffff;

/** Such as 0x88B8, as the standards write their codes. */
export const hexCode = (value: number, digits = 2): string =>
  `0x${value.toString(16).toUpperCase().padStart(digits, '0')}`;

/**
 * A cursor over sibling elements. It accepts the padded lengths and integers that real devices send.
 * Offsets, in errors too, count from the start of `bytes`, which `place` names.
 */
export class BerReader {
  /** The current element's first identifier byte. */
  tag = 0;
  /** Its content is bytes[start, end). */
  start: number;
  end: number;
  private offset: number;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly place: string,
    from = 0,
    private readonly limit = bytes.length,
  ) {
    this.offset = this.start = this.end = from;
  }

  /** Steps to the next element, if there is one. */
  next(): boolean {
    const { bytes, limit } = this;
    let at = this.end;
    if (at >= limit) return false;
    this.offset = at;
    this.tag = bytes[at++]!;
    // Tag numbers above 30 go on in base 128. IEC 61850 uses none, so they are only skipped.
    if ((this.tag & 0x1f) === 0x1f) while (at < limit && bytes[at++]! & 0x80);
    if (at >= limit) this.fail(`element ${hexCode(this.tag)} ends before its length`);

    let length = bytes[at++]!;
    if (length === 0x80) this.fail(`element ${hexCode(this.tag)} has an indefinite length`);
    if (length > 0x80) {
      const content = at + length - 0x80;
      if (content > limit) this.fail(`element ${hexCode(this.tag)} ends inside its length`);
      for (length = 0; at < content; at++) length = length * 256 + bytes[at]!;
    }
    if (length > limit - at) {
      this.fail(`element ${hexCode(this.tag)} claims ${length} bytes, but ${limit - at} remain`);
    }
    this.start = at;
    this.end = at + length;
    return true;
  }

  /** Steps to the next element, which must have this tag. */
  expect(tag: number, name: string): this {
    if (!this.next()) this.fail(`${name} is missing`);
    if (this.tag !== tag) this.fail(`expected ${name} (${hexCode(tag)}), found ${hexCode(this.tag)}`);
    return this;
  }

  children(): BerReader {
    return new BerReader(this.bytes, this.place, this.start, this.end);
  }

  /** A view, not a copy. */
  content(): Uint8Array {
    return this.bytes.subarray(this.start, this.end);
  }

  exactly(length: number, name: string): Uint8Array {
    const found = this.end - this.start;
    if (found !== length) this.fail(`${name} has ${found} bytes, not ${length}`);
    return this.content();
  }

  /** A set top bit is not read as a sign, since devices leave out the leading zero. */
  unsigned(name: string, max = MAX_UINT32): number {
    if (this.start === this.end) this.fail(`${name} is empty`);
    const value = readUint(this.bytes, this.start, this.end - this.start);
    if (value > max) this.fail(`${name} is above ${max}`);
    return value;
  }

  /** Latin-1, so that any bytes survive a round trip. */
  text(): string {
    let text = '';
    for (let at = this.start; at < this.end; at++) text += String.fromCharCode(this.bytes[at]!);
    return text;
  }

  /** Returns the value of a mandatory child of the current element, or fails. */
  required<T>(value: T | undefined, name: string): T {
    return value ?? this.fail(`${name} is missing`);
  }

  fail(cause: string): never {
    throw new InputError(`byte ${this.offset} of ${this.place}: ${cause}`);
  }
}

export function byteWidth(value: number): number {
  let width = 1;
  for (let rest = value >>> 8; rest > 0; rest >>>= 8) width++;
  return width;
}

/** The size of a whole element with this much content. */
export function elementBytes(contentBytes: number): number {
  return 2 + (contentBytes < 0x80 ? 0 : byteWidth(contentBytes)) + contentBytes;
}

/** The shortest width at which a value's sign bit is clear. */
export function integerWidth(value: number): number {
  return value >= 0x8000_0000 ? 5 : byteWidth(value * 2);
}

/** Fills a buffer whose size the caller has worked out, so a message costs one allocation. */
export class BerWriter {
  readonly bytes: Uint8Array;
  private at = 0;

  constructor(size: number) {
    this.bytes = new Uint8Array(size);
  }

  header(tag: number, contentBytes: number): this {
    this.bytes[this.at++] = tag;
    if (contentBytes < 0x80) return this.bigEndian(contentBytes, 1);
    const width = byteWidth(contentBytes);
    this.bytes[this.at++] = 0x80 + width;
    return this.bigEndian(contentBytes, width);
  }

  octets(tag: number, content: Uint8Array): this {
    this.header(tag, content.length);
    this.bytes.set(content, this.at);
    this.at += content.length;
    return this;
  }

  text(tag: number, name: string, text: string): this {
    this.header(tag, text.length);
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i);
      if (code > 0xff) throw new InputError(`${name} "${text}": character ${i + 1} does not fit one byte`);
      this.bytes[this.at++] = code;
    }
    return this;
  }

  unsigned(tag: number, name: string, value: number, width = integerWidth(value)): this {
    const max = width < 4 ? (1 << (8 * width)) - 1 : MAX_UINT32;
    if (value >>> 0 !== value || value > max) {
      throw new InputError(`${name}: ${value} is not a whole number that fits its field`);
    }
    return this.header(tag, width).bigEndian(value, width);
  }

  private bigEndian(value: number, width: number): this {
    writeUint(this.bytes, this.at, value, width);
    this.at += width;
    return this;
  }
}
