// Writes the two copies of a frame as IEC 62439-3 marks them. link-layer.ts reads them.
//     PRP  frame | u16 sequence | 4 bits LAN (A or B), 12 bits size | 88FB
//     HSR  dst src VLAN 892F | 4 bits path, 12 bits size | u16 sequence | EtherType payload
import { joined, readUint, uintBytes, type Bytes } from '../../base/bytes.ts';
import { ETHERNET_HEADER_BYTES } from '../iec61850/ethernet-frame.ts';
import { HSR_TYPE, PRP_SUFFIX } from './link-layer.ts';

const TAG_BYTES = 6;
const ETHER_TYPE_AT = ETHERNET_HEADER_BYTES - 2;
const PRP_LAN_A = 0xa;

/** The size has 12 bits, and counts the payload and the six bytes of the tag or trailer. */
export const LONGEST_TAGGED_PAYLOAD = 0xfff - TAG_BYTES;

const words = (...values: number[]) => joined(...values.map((value) => uintBytes(value, 2)));

/** Returns a function that turns a padded frame with a VLAN tag into its two copies. Each source counts its own frames. */
export function redundancyTagger(protocol: 'prp' | 'hsr'): (frame: Bytes) => Bytes[] {
  const sequences = new Map<number, number>();
  return (frame) => {
    const source = readUint(frame, 6, 6);
    const sequence = sequences.get(source) ?? 0;
    sequences.set(source, (sequence + 1) & 0xffff);
    const size = frame.length - ETHERNET_HEADER_BYTES + TAG_BYTES;
    return [0, 1].map((lan) =>
      protocol === 'prp'
        ? joined(frame, words(sequence, ((PRP_LAN_A + lan) << 12) | size, PRP_SUFFIX))
        : joined(
            frame.subarray(0, ETHER_TYPE_AT),
            words(HSR_TYPE, (lan << 12) | size, sequence),
            frame.subarray(ETHER_TYPE_AT),
          ),
    );
  };
}
