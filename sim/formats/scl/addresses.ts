// The Communication section of an SCL file: where each control block sends, and how fast the network is.
import { hexToBytes } from '@noble/hashes/utils.js';
import type { Addressing } from '../ethernet-frame.ts';
import { faultAt } from '../faults.ts';
import { quoted } from '../phrases.ts';
import { all, numberIn, type Element } from './tree.ts';

/** What the file does not give is left out. */
export interface Address extends Partial<Pick<Addressing, 'destination' | 'appId' | 'vlanId' | 'priority'>> {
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

function addressOf(element: Element): Address {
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

export const addressesIn = (root: Element): Map<string, Address> =>
  new Map(
    all(root, 'ConnectedAP').flatMap(({ attributes: { iedName }, children }) =>
      children.map((one) => [
        blockKey(iedName, one.attributes.ldInst, one.attributes.cbName),
        addressOf(one),
      ]),
    ),
  );

/** The slowest of the subnetworks that carry GOOSE or SV. The schema fixes the unit at Mbit/s. */
export function linkMbpsIn(root: Element): number | undefined {
  const rates = all(root, 'SubNetwork')
    .filter((network) => all(network, 'GSE', 'SMV').length > 0)
    .flatMap((network) => all(network, 'BitRate'))
    .map(({ text }) => Number(text))
    .filter((rate) => rate >= 1 && rate <= 100_000);
  return rates.sort((a, b) => a - b)[0];
}
