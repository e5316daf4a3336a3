// Reads pcapng (draft-ietf-opsawg-pcapng). A block is: type, length, body, length again.
import { InputError } from '../../base/input-error.ts';
import { viewOf, type CapturedFrame, type FrameReader } from './captured-frame.ts';
import type { EpochTime } from '../iec61850/epoch-time.ts';

const BLOCK = { section: 0x0a0d0d0a, interface: 1, obsoletePacket: 2, simplePacket: 3, packet: 6 } as const;
const OPTION = { end: 0, resolution: 9, offset: 14 } as const;
const BYTE_ORDER_MAGIC = 0x1a2b3c4d;
const EMPTY_BLOCK_BYTES = 12;
/** Wireshark's limit. A longer block that overruns the file is damage, not a cut. */
const MAX_BLOCK_BYTES = 128 * 1024 * 1024;

interface Interface {
  linkType: number;
  ticksPerS: bigint;
  offsetS: bigint;
}

/** Offsets count from the block's first byte. */
class Block {
  readonly type: number;
  readonly length: number;

  constructor(
    private readonly file: Uint8Array,
    private readonly view: DataView,
    private readonly at: number,
    private readonly little: boolean,
  ) {
    this.type = this.u32(0);
    this.length = this.u32(4);
  }

  /** Where the body ends. */
  get end(): number {
    return this.length - 4;
  }

  u8(offset: number): number {
    return this.view.getUint8(this.at + offset);
  }

  u16(offset: number): number {
    return this.view.getUint16(this.at + offset, this.little);
  }

  u32(offset: number): number {
    return this.view.getUint32(this.at + offset, this.little);
  }

  i64(offset: number): bigint {
    return this.view.getBigInt64(this.at + offset, this.little);
  }

  bytes(offset: number, length: number): Uint8Array {
    return this.file.subarray(this.at + offset, this.at + offset + length);
  }

  need(end: number, what: string): void {
    if (end > this.end) this.fail(`${what} does not fit its ${this.length}-byte block`);
  }

  fail(cause: string): never {
    throw new InputError(`byte ${this.at}: ${cause}`);
  }
}

function readInterface(block: Block): Interface {
  block.need(16, 'an interface description');
  const found = { linkType: block.u16(8), ticksPerS: 1_000_000n, offsetS: 0n };
  for (let at = 16; at + 4 <= block.end && block.u16(at) !== OPTION.end;) {
    const code = block.u16(at);
    const length = block.u16(at + 2);
    block.need(at + 4 + length, `option ${code}`);
    if (code === OPTION.resolution && length === 1) {
      // 10^-n s, or 2^-n s when the top bit is set.
      const resolution = block.u8(at + 4);
      found.ticksPerS = (resolution & 0x80 ? 2n : 10n) ** BigInt(resolution & 0x7f);
    }
    if (code === OPTION.offset && length === 8) found.offsetS = block.i64(at + 4);
    at += 4 + ((length + 3) & ~3);
  }
  return found;
}

function timeOf(block: Block, { ticksPerS, offsetS }: Interface): EpochTime {
  const ticks = (BigInt(block.u32(12)) << 32n) | BigInt(block.u32(16));
  return {
    seconds: Number(ticks / ticksPerS + offsetS),
    nanos: Number(((ticks % ticksPerS) * 1_000_000_000n) / ticksPerS),
  };
}

function interfaceAt(block: Block, interfaces: Interface[], index: number, number: number): Interface {
  return (
    interfaces[index] ?? block.fail(`frame ${number} is from interface ${index}, which is not described`)
  );
}

function readPacket(block: Block, interfaces: Interface[], number: number): CapturedFrame {
  block.need(28, `frame ${number}`);
  const index = block.type === BLOCK.packet ? block.u32(8) : block.u16(8);
  const source = interfaceAt(block, interfaces, index, number);
  const length = block.u32(20);
  block.need(28 + length, `frame ${number}`);
  return {
    number,
    linkType: source.linkType,
    time: timeOf(block, source),
    bytes: block.bytes(28, length),
    length: block.u32(24),
  };
}

function readSimplePacket(block: Block, interfaces: Interface[], number: number): CapturedFrame {
  block.need(12, `frame ${number}`);
  const { linkType } = interfaceAt(block, interfaces, 0, number);
  const length = Math.min(block.u32(8), block.end - 12);
  return { number, linkType, time: undefined, bytes: block.bytes(12, length), length: block.u32(8) };
}

function isLittleEndian(view: DataView, sectionAt: number): boolean {
  if (view.getUint32(sectionAt + 8, true) === BYTE_ORDER_MAGIC) return true;
  if (view.getUint32(sectionAt + 8, false) === BYTE_ORDER_MAGIC) return false;
  throw new InputError(`byte ${sectionAt + 8}: the section has no byte-order mark, so the file is damaged`);
}

export function isPcapng(file: Uint8Array): boolean {
  return file.length >= 4 && viewOf(file).getUint32(0) === BLOCK.section;
}

/** The file must pass `isPcapng`. */
export const readPcapng: FrameReader = (file, visit) => {
  const view = viewOf(file);
  // Each section has its own byte order and numbers its interfaces afresh.
  let little = true;
  let interfaces: Interface[] = [];
  let frames = 0;
  let at = 0;

  while (at + EMPTY_BLOCK_BYTES <= file.length) {
    if (view.getUint32(at) === BLOCK.section) little = isLittleEndian(view, at);
    const block = new Block(file, view, at, little);
    const { type, length } = block;
    if (length < EMPTY_BLOCK_BYTES || length % 4 !== 0 || length > MAX_BLOCK_BYTES) {
      block.fail(`a block claims ${length} bytes, so the file is damaged`);
    }
    if (at + length > file.length) break;
    if (block.u32(block.end) !== length) block.fail("a block's two lengths differ, so the file is damaged");

    if (type === BLOCK.section) interfaces = [];
    else if (type === BLOCK.interface) interfaces.push(readInterface(block));
    else if (type === BLOCK.simplePacket) visit(readSimplePacket(block, interfaces, ++frames));
    else if (type === BLOCK.packet || type === BLOCK.obsoletePacket) {
      visit(readPacket(block, interfaces, ++frames));
    }
    at += length;
  }
  if (at === 0) throw new InputError(`byte ${file.length}: the file ends inside its pcapng header`);
  return at < file.length ? at : undefined;
};
