// Sorts captured messages into streams. A stream is what one publisher sends under one id, APPID and VLAN.
import { bytesToHex } from '@noble/hashes/utils.js';
import { group } from 'd3-array';
import { readUint, sameBytes } from '../../base/bytes.ts';
import { plainText } from '../../base/plain-text.ts';
import type { CapturedMessage, MessageKind } from './captured-message.ts';
import { hexCode } from '../iec61850/ber.ts';
import type { Addressing } from '../iec61850/ethernet-frame.ts';
import { ipAddressText, type IpPacket } from './ip-packet.ts';
import type { LinkFrame } from './link-layer.ts';
import { hashOf, REDUNDANCY_WINDOW_NS, REPEAT_WINDOW_NS, type TimedMessage } from './replay-timing.ts';

export interface CaptureStream {
  kind: MessageKind;
  /** The gocbRef, or the svID of each frame's first ASDU. Several streams may share it. */
  id: string;
  /** The id, followed by what tells the stream apart if others share it. */
  name: string;
  /** The number of its frames in the file, repeats included. A packet that came in fragments counts once. */
  frames: number;
  /** The addressing of the stream's first frame. */
  addressing: Addressing;
  /** Each message appears once, in time order, in whole nanoseconds from the capture's `startMs`. The PDUs are views of the file. */
  messages: TimedMessage[];
}

/** The frame that brought a message. */
interface Arrival {
  number: number;
  atNs: number;
  link: LinkFrame;
  ip?: IpPacket;
}

/** The frames with exactly the same addressing. Two of these are one stream if one holds copies of the other. */
interface Flow extends CaptureStream {
  lastFrame: number;
  /** The LANs of PRP or the ports of HSR on which it was seen. */
  lans: Set<number>;
  /** An earlier flow of the same stream. */
  copyOf?: Flow;
}

/** VLAN 0 at priority 4, and the start of each multicast range: IEC 61850's defaults. */
const DEFAULT_TAG_CONTROL = 4 << 13;
const DEFAULT_DESTINATION = { goose: [0x01, 0x0c, 0xcd, 0x01, 0, 0], sv: [0x01, 0x0c, 0xcd, 0x04, 0, 0] };
/** A locally administered address, for links that have none. */
const DEFAULT_SOURCE = [0x02, 0, 0, 0, 0, 0];

function addressingOf({ kind, appId, isSimulated }: CapturedMessage, { link, ip }: Arrival): Addressing {
  const { tagControl = DEFAULT_TAG_CONTROL } = link;
  return {
    kind,
    destination: Uint8Array.from(link.destination ?? DEFAULT_DESTINATION[kind]),
    source: Uint8Array.from(link.source ?? DEFAULT_SOURCE),
    appId,
    vlanId: tagControl & 0xfff,
    priority: tagControl >> 13,
    ...(isSimulated && { isSimulated }),
    ...(ip && { ip: { source: ip.source.slice(), destination: ip.destination.slice() } }),
  };
}

const sourceText = ({ ip, source }: Addressing) =>
  ip ? ipAddressText(ip.source) : bytesToHex(source).match(/../g)!.join(':');

/**
 * Whether two flows that carried the same PDU at about the same time are one stream. The two LANs of PRP may use
 * different VLANs, and Linux sends each copy from its own port's address. A switch or a VLAN interface may take a tag off.
 */
function mayBeCopies(a: Flow, b: Flow): boolean {
  const [one, other] = [a.addressing, b.addressing];
  if (one.kind !== other.kind || one.appId !== other.appId || one.isSimulated !== other.isSimulated)
    return false;
  const areOnOppositeLans = a.lans.size === 1 && b.lans.size === 1 && a.lans.has(0) !== b.lans.has(0);
  const isOneUntagged = one.vlanId === 0 || other.vlanId === 0;
  return areOnOppositeLans || (isOneUntagged && !one.ip && !other.ip && sameBytes(one.source, other.source));
}

function originalOf(flow: Flow): Flow {
  while (flow.copyOf) flow = flow.copyOf;
  return flow;
}

/** Takes the flows of one id in the order of their first frames, and joins those that are copies of each other. */
function withCopiesJoined(flows: Flow[]): Flow[] {
  if (flows.length === 1) return flows;
  const places = new Map(flows.map((flow, place) => [flow, place]));
  const seen = flows.flatMap((flow) => flow.messages.map((message) => ({ flow, message })));
  const latest = new Map<number, (typeof seen)[number]>();
  for (const later of seen.sort((a, b) => a.message.atNs - b.message.atNs)) {
    const { atNs, pdu, redundancySequence } = later.message;
    const key = hashOf(pdu) ^ (redundancySequence ?? 0) ^ later.flow.addressing.appId;
    const earlier = latest.get(key);
    latest.set(key, later);
    const windowNs = redundancySequence === undefined ? REPEAT_WINDOW_NS : REDUNDANCY_WINDOW_NS;
    if (!earlier || atNs - earlier.message.atNs > windowNs) continue;
    const [a, b] = [originalOf(earlier.flow), originalOf(later.flow)];
    if (a === b || !mayBeCopies(earlier.flow, later.flow) || !sameBytes(earlier.message.pdu, pdu)) continue;
    if (places.get(a)! < places.get(b)!) b.copyOf = a;
    else a.copyOf = b;
  }
  for (const copy of flows.filter(({ copyOf }) => copyOf)) {
    const original = originalOf(copy);
    original.frames += copy.frames;
    original.messages = original.messages.concat(copy.messages);
  }
  return flows.filter(({ copyOf }) => !copyOf);
}

const DIFFERENCES: ((addressing: Addressing) => string)[] = [
  ({ kind }) => (kind === 'sv' ? 'SV' : 'GOOSE'),
  ({ isSimulated }) => (isSimulated ? 'simulated' : 'not simulated'),
  ({ appId }) => `APPID ${hexCode(appId, 4)}`,
  (addressing) => `from ${sourceText(addressing)}`,
  ({ vlanId }) => `VLAN ${vlanId}`,
];

/** Takes the streams of one id. Each is named by the first difference that tells them all apart, or else by all. */
function named(streams: Flow[]): CaptureStream[] {
  const columns = DIFFERENCES.map((describe) => streams.map(({ addressing }) => describe(addressing)));
  const differing = columns.filter((column) => new Set(column).size > 1);
  const enough = differing.find((column) => new Set(column).size === streams.length);
  return streams.map(({ kind, id, frames, addressing, messages }, i) => {
    const difference = (enough ? [enough] : differing).map((column) => column[i]).join(' ');
    return { kind, id, name: difference ? `${id} (${difference})` : id, frames, addressing, messages };
  });
}

export class StreamSorter {
  private readonly flows = new Map<string, Flow>();

  add(message: CapturedMessage, arrival: Arrival): void {
    const { kind, id, appId, isSimulated, pdu } = message;
    const { number, atNs, link, ip } = arrival;
    // Each router gives a routed packet another Ethernet address and VLAN, so only its IP address identifies it.
    const sender = ip
      ? ip.source.join('.')
      : `${readUint(link.source!, 0, 6)} ${(link.tagControl ?? 0) & 0xfff}`;
    const key = `${kind} ${sender} ${appId} ${Number(isSimulated)} ${id}`;
    const flow = this.flows.get(key) ?? this.addFlow(key, message, arrival);
    if (flow.lastFrame !== number) flow.frames++;
    flow.lastFrame = number;
    if (link.redundancy) flow.lans.add(link.redundancy.lan);
    flow.messages.push({ atNs, pdu, redundancySequence: link.redundancy?.sequence });
  }

  /** Sorted by id, and then by first frame. Their messages are still as captured, with the repeats. */
  streams(): CaptureStream[] {
    const byId = group(this.flows.values(), ({ id }) => id);
    return [...byId.keys()].sort().flatMap((id) => named(withCopiesJoined(byId.get(id)!)));
  }

  private addFlow(key: string, message: CapturedMessage, arrival: Arrival): Flow {
    const id = plainText(message.id);
    const flow: Flow = {
      kind: message.kind,
      id,
      name: id,
      frames: 0,
      addressing: addressingOf(message, arrival),
      messages: [],
      lastFrame: 0,
      lans: new Set(),
    };
    this.flows.set(key, flow);
    return flow;
  }
}
