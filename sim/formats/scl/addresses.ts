// The Communication section of an SCL file: where each control block sends, and on which SubNetwork.
import { hexToBytes } from '@noble/hashes/utils.js';
import { plainText } from '../../base/plain-text.ts';
import { quoted } from '../../base/wording.ts';
import type { Addressing } from '../iec61850/ethernet-frame.ts';
import { faultAt } from '../text/faults.ts';
import { SCL_LIMITS, SUB_NETWORK_MBPS } from './limits.ts';
import { all, numberIn, type Element } from './tree.ts';

/** What the file does not give is left out. */
export interface BlockAddress extends Partial<
  Pick<Addressing, 'destination' | 'appId' | 'vlanId' | 'priority'>
> {
  /** The first gap after a GOOSE event, and the heartbeat. */
  minTimeMs?: number;
  maxTimeMs?: number;
}

const LONGEST_GAP_MS = 3_600_000;

export const blockKey = (...parts: (string | undefined)[]): string => parts.join('/');

function hexadecimal({ text, attributes, line }: Element, most: number): number {
  const value = /^(0x)?[\da-f]+$/i.test(text) ? parseInt(text, 16) : NaN;
  if (value <= most) return value;
  const range = `0 to ${most.toString(16).toUpperCase()}`;
  throw faultAt(line, `${attributes.type!} is ${quoted(text)}; it must be hexadecimal, from ${range}`);
}

function macAddress({ text, line }: Element): Uint8Array {
  const digits = text.replace(/[-:. ]/g, '');
  if (/^[\da-f]{12}$/i.test(digits)) return hexToBytes(digits);
  throw faultAt(line, `MAC-Address is ${quoted(text)}; it must be six bytes, such as 01-0C-CD-01-00-01`);
}

function addressOf(element: Element): BlockAddress {
  const given = all(element, 'P', 'MinTime', 'MaxTime').filter(({ text }) => text !== '');
  const read = <T>(name: string, parse: (part: Element) => T) => {
    const part = given.find((one) => (one.attributes.type ?? one.name) === name);
    return part && parse(part);
  };
  // Tools write 0 for a time that has not been set.
  const time = ({ text, name, line }: Element) => numberIn(text, name, line, 0, LONGEST_GAP_MS) || undefined;
  return {
    destination: read('MAC-Address', macAddress),
    appId: read('APPID', (part) => hexadecimal(part, 0xffff)),
    vlanId: read('VLAN-ID', (part) => hexadecimal(part, 0xfff)),
    priority: read('VLAN-PRIORITY', (part) => hexadecimal(part, 7)),
    minTimeMs: read('MinTime', time),
    maxTimeMs: read('MaxTime', time),
  };
}

export interface SubNetwork {
  name: string;
  mbps: number | undefined;
  /** The line of a BitRate that cannot be used. */
  badRateLine: number | undefined;
  accessPoints: { ied: string; name: string | undefined }[];
  /** By the key of the control block. */
  addresses: Map<string, BlockAddress>;
}

const BITS_PER_S = new Map([
  ['k', 1e3],
  ['K', 1e3],
  ['M', 1e6],
  ['G', 1e9],
]);

/** The schema fixes the multiplier at M, so that is meant where there is none, unless no link is so fast. */
function mbpsOf({ text, attributes: { multiplier } }: Element): number | undefined {
  const { least, most } = SUB_NETWORK_MBPS;
  const value = Number(text);
  const unit = multiplier === undefined ? (value > most ? 1 : 1e6) : BITS_PER_S.get(multiplier);
  const mbps = (value * (unit ?? NaN)) / 1e6;
  return mbps >= least && mbps <= most ? mbps : undefined;
}

export const subNetworksIn = (root: Element): SubNetwork[] =>
  all(root, 'SubNetwork').map((network) => {
    // Tools write 0, or nothing, for a rate that has not been set.
    const rate = all(network, 'BitRate').find(({ text }) => Number(text) !== 0);
    const mbps = rate && mbpsOf(rate);
    const connected = all(network, 'ConnectedAP');
    return {
      name: plainText(network.attributes.name?.slice(0, SCL_LIMITS.nameLength) ?? `line ${network.line}`),
      mbps,
      badRateLine: mbps === undefined ? rate?.line : undefined,
      accessPoints: connected.map(({ attributes: { iedName = '', apName } }) => ({
        ied: iedName,
        name: apName,
      })),
      addresses: new Map(
        connected.flatMap(({ attributes: { iedName }, children }) =>
          children.map((one) => [
            blockKey(iedName, one.attributes.ldInst, one.attributes.cbName),
            addressOf(one),
          ]),
        ),
      ),
    };
  });
