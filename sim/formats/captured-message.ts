// Finds the GOOSE or SV message in a captured frame.
import { InputError } from '../engine/input-error.ts';
import { BerReader } from './ber.ts';
import { APDU_HEADER_BYTES, ETHER_TYPE, EXTENSION_MARKER, type Addressing } from './ethernet-frame.ts';
import { decodeGoose, readStatus } from './goose.ts';
import { uint16At, type LinkFrame } from './link-layer.ts';
import { decodeSv } from './sampled-values.ts';

type Kind = 'goose' | 'sv';

/** VLAN 0 at priority 4, and the start of each multicast range: IEC 61850's defaults. */
const DEFAULT_TAG_CONTROL = 4 << 13;
const DEFAULT_DESTINATION = { goose: [0x01, 0x0c, 0xcd, 0x01, 0, 0], sv: [0x01, 0x0c, 0xcd, 0x04, 0, 0] };

export function kindOf({ etherType }: LinkFrame): Kind | undefined {
  if (etherType === ETHER_TYPE.goose) return 'goose';
  return etherType === ETHER_TYPE.sv ? 'sv' : undefined;
}

/** Anyone may use the EtherType for experiments, so ours are known by their empty PDU and their marker. */
export const isContinuation = ({ etherType, payloadAt }: LinkFrame, frame: Uint8Array): boolean =>
  etherType === ETHER_TYPE.continuation &&
  uint16At(frame, payloadAt + 2) === APDU_HEADER_BYTES &&
  frame[payloadAt + APDU_HEADER_BYTES] === EXTENSION_MARKER;

/**
 * The PDU is checked all through, so that replaying it cannot fail. Its own BER length ends it: devices
 * disagree on whether the header's Length counts a security extension.
 */
export function readMessage(kind: Kind, link: LinkFrame, frame: Uint8Array): { id: string; pdu: Uint8Array } {
  const rest = frame.subarray(link.payloadAt + APDU_HEADER_BYTES);
  const element = new BerReader(rest, 'the PDU');
  if (!element.next()) throw new InputError('it ends before its PDU');
  const pdu = element.end === rest.length ? rest : rest.subarray(0, element.end);
  if (kind === 'sv') return { id: decodeSv(pdu)[0]!.svId, pdu };
  const { gocbRef, allData } = decodeGoose(pdu);
  readStatus(allData);
  return { id: gocbRef, pdu };
}

export function readAddressing(kind: Kind, link: LinkFrame, frame: Uint8Array): Addressing {
  const address = (at: number) => frame.slice(at, at + 6);
  const { destinationAt, tagControl = DEFAULT_TAG_CONTROL } = link;
  return {
    kind,
    destination:
      destinationAt === undefined ? Uint8Array.from(DEFAULT_DESTINATION[kind]) : address(destinationAt),
    source: address(link.sourceAt),
    appId: uint16At(frame, link.payloadAt),
    vlanId: tagControl & 0xfff,
    priority: tagControl >> 13,
  };
}
