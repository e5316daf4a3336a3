// Follows each captured frame through its layers, and hands what it holds to the streams or to the background load.
import { InputError } from '../../base/input-error.ts';
import type { Background, BackgroundFrame } from './background.ts';
import type { CaptureNotes } from './notes.ts';
import type { StreamSorter } from './streams.ts';
import type { CapturedFrame } from './captured-frame.ts';
import { isContinuation, kindOf, readApdu, type Contents } from './captured-message.ts';
import { isControlRef } from '../iec61850/ethernet-frame.ts';
import { Reassembler } from './ip-fragments.ts';
import { IP_PROTOCOL, readIpPacket, UDP_HEADER_BYTES, type IpPacket } from './ip-packet.ts';
import { readLinkLayer, type LinkFrame } from './link-layer.ts';
import { isSession, readSession } from '../iec61850/routed-session.ts';
import { readTunnel, type Tunnelled } from './tunnels.ts';

const MAX_NESTED_TUNNELS = 4;

/** What is known of the frame that is being read. It grows as each layer is taken off. */
interface Reading {
  number: number;
  atNs: number | undefined;
  /** The bytes at its end that the snap length left out. */
  missingBytes: number;
  isTruncatedByMirror: boolean;
  tunnels: string[];
  isReassembled: boolean;
}

/** A frame that is background load unless it turns out to hold messages. */
interface Candidate extends BackgroundFrame {
  number: number;
}

const holdsSession = (protocol: number, payload: Uint8Array) =>
  protocol === IP_PROTOCOL.udp && isSession(payload.subarray(UDP_HEADER_BYTES));

export class Dissector {
  private readonly reassembler = new Reassembler<Candidate>();

  constructor(
    private readonly streams: StreamSorter,
    private readonly background: Background,
    private readonly notes: CaptureNotes,
  ) {}

  /** The frame's link type must be known. */
  add({ number, linkType, bytes, length }: CapturedFrame, atNs: number | undefined): void {
    const reading: Reading = {
      number,
      atNs,
      missingBytes: Math.max(0, length - bytes.length),
      isTruncatedByMirror: false,
      tunnels: [],
      isReassembled: false,
    };
    try {
      this.readFrame(reading, linkType, bytes);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (reading.missingBytes > 0) this.notes.skip('snapped', number);
      else if (reading.isTruncatedByMirror) this.notes.skip('truncated', number);
      else this.notes.skip('malformed', number, error.message);
    }
  }

  /** Accounts for the fragments whose packets never became whole. Only a first fragment shows what it is part of. */
  finish(): void {
    for (const { protocol, fragments, frames } of this.reassembler.unfinished) {
      const first = fragments.get(0);
      const isLoss = first && (holdsSession(protocol, first) || readTunnel(protocol, first));
      for (const frame of frames) {
        if (isLoss) this.notes.skip('fragment', frame.number);
        else this.background.add(frame, 'incomplete IP fragments');
      }
    }
  }

  /** `outer` holds what a tunnel knows of the frame, for where the frame itself does not say. */
  private readFrame(reading: Reading, linkType: number, bytes: Uint8Array, outer?: Partial<LinkFrame>): void {
    const link = readLinkLayer(linkType, bytes);
    if (!link) throw new InputError('it ends inside its link-layer header');
    link.tagControl ??= outer?.tagControl;
    link.redundancy ??= outer?.redundancy;
    const { number, atNs, missingBytes } = reading;
    const kind = kindOf(link);
    if (kind) this.take(reading, link, readApdu(kind, link.payload));
    else if (isContinuation(link)) this.notes.skip('continuation', number);
    else this.readOther(reading, { link, bytes: bytes.length + missingBytes, atNs, number });
  }

  private readOther(reading: Reading, frame: Candidate): void {
    const ip = readIpPacket(frame.link);
    if (ip?.protocol !== IP_PROTOCOL.udp && ip?.protocol !== IP_PROTOCOL.gre) {
      this.background.add(frame);
      return;
    }
    const whole = ip.fragment
      ? this.reassembler.add(ip, frame.atNs ?? 0, frame)
      : { payload: ip.payload, frames: [frame] };
    if (!whole) return;
    reading.isReassembled ||= ip.fragment !== undefined;

    const { payload, frames } = whole;
    const tunnelled = readTunnel(ip.protocol, payload);
    if (holdsSession(ip.protocol, payload))
      this.take(reading, frame.link, readSession(payload.subarray(UDP_HEADER_BYTES)), ip);
    else if (tunnelled && reading.tunnels.length < MAX_NESTED_TUNNELS)
      this.readTunnelled(reading, tunnelled, frame.link);
    else for (const part of frames) this.background.add(part);
  }

  private readTunnelled(reading: Reading, tunnelled: Tunnelled, { redundancy }: LinkFrame): void {
    const { tunnel, linkType, frame, tagControl, isTruncated = false, isCorrupt } = tunnelled;
    reading.tunnels.push(tunnel);
    reading.isTruncatedByMirror ||= isTruncated;
    if (isCorrupt) this.notes.skip('corrupt', reading.number);
    else this.readFrame(reading, linkType, frame, { tagControl, redundancy });
  }

  private take(reading: Reading, link: LinkFrame, { messages, security, unread }: Contents, ip?: IpPacket) {
    const { number, atNs, tunnels, isReassembled } = reading;
    const [first] = messages;
    if (unread) this.notes.skip(unread, number);
    if (!first) return;
    if (atNs === undefined) this.notes.skip('untimed', number);
    else if (first.kind === 'goose' && isControlRef(first.id)) this.notes.skip('control', number);
    else {
      for (const message of messages) this.streams.add(message, { number, atNs, link, ip });
      if (ip) this.notes.carriedBy(first.kind === 'goose' ? 'R-GOOSE' : 'R-SV');
      if (isReassembled) this.notes.carriedBy('reassembled IP fragments');
      if (link.redundancy) this.notes.carriedBy(link.redundancy.protocol);
      for (const tunnel of tunnels) this.notes.tunnelledBy(tunnel);
      if (security) this.notes.securedBy(security);
    }
  }
}
