// Turns a pcap or pcapng file into GOOSE and SV streams that are ready to replay.
import { InputError } from '../engine/input-error.ts';
import { plainText } from '../engine/plain-text.ts';
import { CaptureNotes } from './capture-notes.ts';
import type { CapturedFrame } from './captured-frame.ts';
import { isContinuation, kindOf, readAddressing, readMessage } from './captured-message.ts';
import { epochTime, nanosBetween, type EpochTime } from './epoch-time.ts';
import { isControlRef, type Addressing } from './ethernet-frame.ts';
import type { FileNote } from './file-notes.ts';
import { isKnownLinkType, readLinkLayer } from './link-layer.ts';
import { isPcap, readPcap } from './pcap.ts';
import { isPcapng, readPcapng } from './pcapng.ts';
import { counted, shortList } from './phrases.ts';
import { spaceEvenly, withoutRepeats, type TimedMessage } from './replay-timing.ts';

export interface Capture {
  format: 'pcap' | 'pcapng';
  /** Whole frames of every protocol. */
  frames: number;
  /** The earliest frame's time since 1970, rounded down; 0 when there is no frame. */
  startMs: number;
  /** Sorted by id. */
  streams: CaptureStream[];
  others: OtherFrames;
  notes: FileNote[];
}

/** The frames of other protocols, over the whole capture. */
export interface OtherFrames {
  frames: number;
  perS: number;
  meanBytes: number;
}

export interface CaptureStream {
  kind: 'goose' | 'sv';
  /** The gocbRef, or the svID of each frame's first ASDU: publishers share APPIDs and addresses. */
  id: string;
  /** As in the file, repeats included. */
  frames: number;
  /** That of the stream's first frame. */
  addressing: Addressing;
  /** Each once, in time order, in whole nanoseconds from `startMs`. The PDUs are views of the file. */
  messages: TimedMessage[];
}

export const MAX_CAPTURE_BYTES = 256 * 1024 * 1024;
/** Keeps nanoseconds below 2^53. */
const MAX_SPAN_DAYS = 100;
/** The last second that pcap and GOOSE can write, in 2106. */
const MAX_EPOCH_S = 0xffff_ffff;

/** A few frames in a shorter capture would pass for a flood. */
const SHORTEST_SPAN_NS = 10e6;
/** Capturing hosts merge TCP segments into frames that no link carries. */
const LONGEST_FRAME_BYTES = 9018;

interface Stamp extends EpochTime {
  frameNumber: number;
}

/** Sorts frames into streams. Times count from the first frame's second until the earliest is known. */
class Sorter {
  frames = 0;
  earliest: Stamp | undefined;
  originS = 0;
  readonly streams = new Map<string, CaptureStream>();
  readonly notes = new CaptureNotes();
  private readonly other = { frames: 0, bytes: 0 };
  private latest: Stamp | undefined;
  private readable = false;
  private linkFault: string | undefined;

  add(frame: CapturedFrame): void {
    const { number, linkType, time } = frame;
    this.frames++;
    if (time) this.widenSpan(time, number);
    if (!isKnownLinkType(linkType)) {
      this.linkFault ??= `frame ${number}: link type ${linkType} is not supported`;
      this.notes.skip('linkType', number, `link type ${linkType}`);
      return;
    }
    this.readable = true;
    try {
      this.addReadable(frame);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.skipBroken(frame, error.message);
    }
  }

  /** Refuses what no single frame shows to be wrong. */
  check(): void {
    const { linkFault } = this;
    if (linkFault && !this.readable) {
      throw new InputError(`${linkFault}; capture on an Ethernet interface or on Linux's "any"`);
    }
  }

  get others(): OtherFrames {
    const { frames, bytes } = this.other;
    const spanNs = this.earliest && this.latest ? nanosBetween(this.earliest, this.latest) : 0;
    const perS = (1e9 * frames) / Math.max(SHORTEST_SPAN_NS, spanNs);
    return { frames, perS, meanBytes: Math.round(bytes / Math.max(1, frames)) };
  }

  private addOther({ bytes, length }: CapturedFrame, etherType: number): void {
    this.notes.other(etherType);
    this.other.frames++;
    this.other.bytes += Math.min(LONGEST_FRAME_BYTES, Math.max(length, bytes.length));
  }

  private widenSpan(time: EpochTime, frameNumber: number): void {
    if (time.seconds < 0 || time.seconds > MAX_EPOCH_S) {
      throw new InputError(`frame ${frameNumber}: its time is outside the years 1970 to 2106`);
    }
    if (!this.earliest) this.originS = time.seconds;
    if (!this.earliest || nanosBetween(this.earliest, time) < 0) this.earliest = { ...time, frameNumber };
    if (!this.latest || nanosBetween(this.latest, time) > 0) this.latest = { ...time, frameNumber };
    const { earliest, latest } = this;
    if (latest.seconds - earliest.seconds > MAX_SPAN_DAYS * 86_400) {
      throw new InputError(
        `frame ${latest.frameNumber}: it is more than ${MAX_SPAN_DAYS} days after frame ` +
          `${earliest.frameNumber}; keep only the part that you want to replay`,
      );
    }
  }

  private addReadable(frame: CapturedFrame): void {
    const { number, time, bytes } = frame;
    const link = readLinkLayer(frame.linkType, bytes);
    const kind = link && kindOf(link);
    if (!link) this.skipBroken(frame, 'it ends inside its link-layer header');
    else if (isContinuation(link, bytes)) this.notes.skip('continuation', number);
    else if (!kind) this.addOther(frame, link.etherType);
    else if (!time) this.notes.skip('untimed', number);
    else {
      const { id, pdu } = readMessage(kind, link, bytes);
      if (kind === 'goose' && isControlRef(id)) {
        this.notes.skip('control', number);
        return;
      }
      const key = `${kind} ${id}`;
      let stream = this.streams.get(key);
      if (!stream) {
        const addressing = readAddressing(kind, link, bytes);
        stream = { kind, id: plainText(id), frames: 0, addressing, messages: [] };
        this.streams.set(key, stream);
      }
      if (stream.addressing.source.some((byte, i) => byte !== bytes[link.sourceAt + i]))
        this.notes.shared(stream.id);
      stream.frames++;
      const atNs = (time.seconds - this.originS) * 1e9 + time.nanos;
      stream.messages.push({ atNs, pdu, redundancySequence: link.redundancySequence });
    }
  }

  private skipBroken({ number, bytes, length }: CapturedFrame, cause: string): void {
    if (bytes.length < length) this.notes.skip('snapped', number);
    else this.notes.skip('malformed', number, cause);
  }
}

/** Makes the streams ready to replay, in place, and returns a note for each kind of change. */
function prepare(streams: CaptureStream[], shiftNs: number): FileNote[] {
  let repeats = 0;
  const spaced: string[] = [];
  for (const stream of streams) {
    for (const message of stream.messages) message.atNs += shiftNs;
    stream.messages = withoutRepeats(stream.messages.sort((a, b) => a.atNs - b.atNs));
    repeats += stream.frames - stream.messages.length;
    const perS = stream.kind === 'sv' ? spaceEvenly(stream.messages) : undefined;
    if (perS !== undefined) spaced.push(`${stream.id} (${Math.round(perS)} frames/s)`);
  }
  const frames = streams.reduce((sum, stream) => sum + stream.frames, 0);
  const notes: FileNote[] = [
    {
      about: 'taken',
      text: `Read ${counted(frames - repeats, 'message')} in ${counted(streams.length, 'stream')}.`,
    },
  ];
  if (repeats > 0) {
    const text =
      `Each message is replayed once, which leaves out ${counted(repeats, 'repeated frame')}. ` +
      `Captures on Linux's "any" interface or on a redundant network repeat frames.`;
    notes.push({ about: 'leftOut', text, isWarning: true });
  }
  if (spaced.length > 0) {
    const text = `The capturing host batched its timestamps, so samples are spaced evenly in ${shortList(spaced)}.`;
    notes.push({ about: 'assumed', text, isWarning: true });
  }
  return notes;
}

/** By the first four bytes. */
export function isCapture(bytes: Uint8Array): boolean {
  return isPcap(bytes) || isPcapng(bytes);
}

/** The bytes must pass `isCapture`. */
export function readCapture(bytes: Uint8Array): Capture {
  // Node's Buffer is a subclass whose views are slower to make and whose slice does not copy.
  const file = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  const format = isPcap(file) ? 'pcap' : 'pcapng';
  const sorter = new Sorter();
  const cutAt = (format === 'pcap' ? readPcap : readPcapng)(file, (frame) => {
    sorter.add(frame);
  });
  sorter.check();

  const { frames, earliest, notes, others } = sorter;
  const startMs = earliest ? earliest.seconds * 1000 + Math.floor(earliest.nanos / 1e6) : 0;
  const streams = [...sorter.streams.values()].sort((a, b) => Number(a.id > b.id) - Number(a.id < b.id));
  const shiftNs = nanosBetween(epochTime(startMs, 0), { seconds: sorter.originS, nanos: 0 });

  const said = streams.length > 0 ? prepare(streams, shiftNs) : [];
  const losses = [...(streams.length > 0 ? [] : [notes.emptyWarning()]), ...notes.warnings()];
  if (cutAt !== undefined) {
    losses.push(
      `The file is cut off in the record at byte ${cutAt}, after ${counted(frames, 'whole frame')}.`,
    );
  }
  for (const text of losses) said.push({ about: 'leftOut', text, isWarning: true });
  return { format, frames, startMs, streams, others, notes: said };
}
