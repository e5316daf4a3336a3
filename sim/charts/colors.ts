import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { SCHEMES } from '../auth/registry.ts';
import type { Paint } from './figure.ts';

/** What is mixed into a colour, half and half, for the second, third and later lanes that share it. */
const SHADES = ['#bfeaff', '#1a0033', '#ff5fd0', '#d6d600'];

function mixed(first: string, second: string): Paint {
  const other = hexToBytes(second.slice(1));
  return `#${bytesToHex(hexToBytes(first.slice(1)).map((byte, i) => (byte + other[i]!) >> 1))}`;
}

/** A saved result may name a plug-in that is not loaded. It takes the colour of a user's own scheme. */
const colorOf = (scheme: string) =>
  (SCHEMES.find(({ id }) => id === scheme) ?? SCHEMES.find(({ id }) => id === 'declared')!).color as Paint;

/** Each lane has its scheme's colour. Further lanes of the same colour get shades of it. */
export function lanePaints(lanes: readonly { scheme: string }[]): Paint[] {
  const colors = lanes.map(({ scheme }) => colorOf(scheme));
  return colors.map((color, i) => {
    const copies = colors.slice(0, i).filter((earlier) => earlier === color).length;
    return copies === 0 ? color : mixed(color, SHADES[(copies - 1) % SHADES.length]!);
  });
}
