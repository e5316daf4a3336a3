// Turns a pcap or pcapng file into GOOSE and SV streams that are ready to replay.
import { InputError } from '../../base/input-error.ts';
import { plural } from '../../base/wording.ts';
import { Background, type OtherFrames } from './background.ts';
import { Dissector } from './dissector.ts';
import { CaptureNotes, type Preparation } from './notes.ts';
import { CaptureSpan } from './span.ts';
import { StreamSorter, type CaptureStream } from './streams.ts';
import { warnLeftOut, type FileNote } from '../file-notes.ts';
import { isKnownLinkType } from './link-layer.ts';
import { isPcap, readPcap } from './pcap.ts';
import { isPcapng, readPcapng } from './pcapng.ts';
import { spaceEvenly, withoutRepeats } from './replay-timing.ts';

export type { CaptureStream, OtherFrames };

export interface Capture {
  format: 'pcap' | 'pcapng';
  /** Whole frames of every protocol. */
  frames: number;
  /** The earliest frame's time since 1970, rounded down; 0 when there is no frame. */
  startMs: number;
  /** Sorted by id. */
  streams: CaptureStream[];
  others: OtherFrames;
  redundancy?: 'prp' | 'hsr';
  notes: FileNote[];
}

export const MAX_CAPTURE_BYTES = 256 * 1024 * 1024;

/** Makes the streams ready to replay, in place. */
function prepare(streams: CaptureStream[], shiftNs: number): Preparation {
  let repeats = 0;
  const spaced: string[] = [];
  for (const stream of streams) {
    const captured = stream.messages;
    for (const message of captured) message.atNs += shiftNs;
    stream.messages = withoutRepeats(captured.sort((a, b) => a.atNs - b.atNs));
    // A frame may hold several messages. They were sent together, so the capturing host did not cause their equal times.
    const messagesPerFrame = captured.length / stream.frames;
    repeats += Math.round((captured.length - stream.messages.length) / messagesPerFrame);
    const perS = stream.kind === 'sv' && messagesPerFrame === 1 ? spaceEvenly(stream.messages) : undefined;
    if (perS !== undefined) spaced.push(`${stream.name} (${Math.round(perS)} frames/s)`);
  }
  return { repeats, spaced };
}

/** It looks only at the first four bytes. */
export function isCapture(bytes: Uint8Array): boolean {
  return isPcap(bytes) || isPcapng(bytes);
}

/** The bytes must pass `isCapture`. */
export function readCapture(bytes: Uint8Array): Capture {
  // Node's Buffer is a subclass whose views are slower to make and whose slice does not copy.
  const file = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  const format = isPcap(file) ? 'pcap' : 'pcapng';
  const span = new CaptureSpan();
  const sorter = new StreamSorter();
  const background = new Background();
  const tally = new CaptureNotes(background);
  const dissector = new Dissector(sorter, background, tally);

  let frames = 0;
  const unsupported = { frames: 0, first: '' };
  const cutAt = (format === 'pcap' ? readPcap : readPcapng)(file, (frame) => {
    const { number, linkType, time } = frame;
    frames++;
    const atNs = time && span.add(time, number);
    if (isKnownLinkType(linkType)) dissector.add(frame, atNs);
    else {
      unsupported.frames++;
      unsupported.first ||= `frame ${number}: link type ${linkType} is not supported`;
      tally.skip('linkType', number, `link type ${linkType}`);
    }
  });
  if (frames > 0 && unsupported.frames === frames)
    throw new InputError(`${unsupported.first}; capture on an Ethernet interface or on Linux's "any"`);
  dissector.finish();

  const streams = sorter.streams();
  const notes = tally.all(streams, prepare(streams, span.shiftNs));
  if (cutAt !== undefined) {
    const text = `The file is cut off in the record at byte ${cutAt}, after ${plural(frames, 'whole frame')}.`;
    notes.push(warnLeftOut(text));
  }
  const others = background.over(span.lengthNs);
  return {
    format,
    frames,
    startMs: span.startMs,
    streams,
    others,
    redundancy: tally.redundancyOf(streams),
    notes,
  };
}
