// Reads classic pcap (draft-ietf-opsawg-pcap), and writes it little-endian with nanosecond times.
import { joined, uintBytes } from '../../base/bytes.ts';
import { InputError } from '../../base/input-error.ts';
import { viewOf, type FrameReader } from './captured-frame.ts';
import { epochTime } from '../iec61850/epoch-time.ts';
import { LINK_TYPE } from './link-layer.ts';

const PCAP = {
  microsecondMagic: 0xa1b2c3d4,
  nanosecondMagic: 0xa1b23c4d,
  headerBytes: 24,
  recordHeaderBytes: 16,
  /** libpcap's largest. */
  snapLength: 262_144,
} as const;

function dialect(file: Uint8Array): { little: boolean; tickNs: number } | undefined {
  if (file.length < 4) return undefined;
  for (const little of [true, false]) {
    const magic = viewOf(file).getUint32(0, little);
    if (magic === PCAP.microsecondMagic) return { little, tickNs: 1000 };
    if (magic === PCAP.nanosecondMagic) return { little, tickNs: 1 };
  }
  return undefined;
}

export function isPcap(file: Uint8Array): boolean {
  return dialect(file) !== undefined;
}

/** The file must pass `isPcap`. */
export const readPcap: FrameReader = (file, visit) => {
  const { little, tickNs } = dialect(file)!;
  if (file.length < PCAP.headerBytes) {
    throw new InputError(`byte ${file.length}: the file ends inside its pcap header`);
  }
  const view = viewOf(file);
  const word = (at: number) => view.getUint32(at, little);
  // The upper half describes the frame check sequence, which is read as a trailer.
  const linkType = word(20) & 0xffff;

  for (let at: number = PCAP.headerBytes, number = 1; at < file.length; number++) {
    const start = at + PCAP.recordHeaderBytes;
    if (start > file.length) return at;
    const length = word(at + 8);
    if (length > PCAP.snapLength) {
      throw new InputError(
        `frame ${number} at byte ${at}: it claims ${length} bytes, so the file is damaged`,
      );
    }
    if (start + length > file.length) return at;
    visit({
      number,
      linkType,
      time: epochTime(word(at) * 1000, word(at + 4) * tickNs),
      bytes: file.subarray(start, start + length),
      length: word(at + 12),
    });
    at = start + length;
  }
  return undefined;
};

/** Version 2.4, as two 16-bit numbers in one little-endian word. */
const VERSION = (4 << 16) | 2;

const littleEndian = (...words: number[]) => joined(...words.map((word) => uintBytes(word, 4).reverse()));

/** The two zeros are reserved fields. */
export const pcapHeader = (): Uint8Array =>
  littleEndian(PCAP.nanosecondMagic, VERSION, 0, 0, PCAP.snapLength, LINK_TYPE.ethernet);

export function pcapRecord(epochMs: number, extraNs: number, frame: Uint8Array): Uint8Array {
  const { seconds, nanos } = epochTime(epochMs, extraNs);
  return joined(littleEndian(seconds, nanos, frame.length, frame.length), frame);
}
