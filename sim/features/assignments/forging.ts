// What a student forges with: messages as lines of text, and a formula that builds a signature from the seen ones.
//     formula = product, with | between several      product = value, with * or / between several
//     value   = a name or 0x and hexadecimal digits, and then perhaps [from:to] in bytes
import { invert } from '@noble/curves/abstract/modular.js';
import { bytesToNumberBE, numberToBytesBE } from '@noble/curves/utils.js';
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { InputError } from '../../base/input-error.ts';
import { quoted } from '../../base/wording.ts';
import type { ForgeableScheme } from './format.ts';
import type { Challenge } from './worksheet.ts';

const LONGEST_FORMULA = 5000;
const LONGEST_SIGNATURE = 2000;

/** A command is a time on 1 January 2026 and its fields, with commas between them. */
export function readCommand(text: string): { timeMs: number; fields: string[] } {
  const [time = '', ...fields] = text.split(',').map((part) => part.trim().replace(/\s+/g, ' '));
  const [, hour, minute, second] = /^(\d\d?):(\d\d):(\d\d)$/.exec(time) ?? [];
  if (!hour) throw new InputError('write a time and then the fields, like 12:00:09, close, bay 4');
  return { timeMs: Date.UTC(2026, 0, 1, Number(hour), Number(minute), Number(second)), fields };
}

/** The message as the scheme's transcripts hold it. Texts that differ only in their spelling give the same one. */
export function readMessage(scheme: ForgeableScheme, text: string): object {
  if (scheme !== 'hash-list') return readCommand(text);
  const bits = text.replace(/\s/g, '');
  if (!/^[01]+$/.test(bits)) throw new InputError('write the message as zeros and ones');
  return { bits };
}

/** For each seen signature, its named parts in hexadecimal. */
export function partsOf({ scheme, params, seen }: Challenge): [name: string, hex: string][][] {
  const [head, headBytes, rest] =
    scheme === 'hash-list' ? (['o', 4, 'p'] as const) : (['r', params.nonceBytes ?? 0, 's'] as const);
  return seen.map(({ signature }, i) => {
    const parts: [string, string][] = [
      [`${head}${i + 1}`, signature.slice(0, 2 * headBytes)],
      [`${rest}${i + 1}`, signature.slice(2 * headBytes)],
    ];
    return parts.filter(([, hex]) => hex);
  });
}

function valueIn(text: string, named: Map<string, string>): Uint8Array {
  const [, digits, name = '', from, to] =
    /^(?:0x((?:[\da-f]{2})+)|(\w+))(?:\[(\d*):(\d*)\])?$/.exec(text) ?? [];
  const hex = digits ?? named.get(name);
  if (hex === undefined)
    throw new InputError(
      `${quoted(text)} is not a value; use ${[...named.keys()].join(', ')}, or 0x and whole bytes in hexadecimal`,
    );
  const bytes = hexToBytes(hex);
  const [start, end] = [Number(from || 0), Number(to || bytes.length)];
  if (start > end || end > bytes.length)
    throw new InputError(`${text} is not within its ${bytes.length} bytes`);
  return bytes.subarray(start, end);
}

function productIn(text: string, named: Map<string, string>, modulus: unknown): Uint8Array {
  const factors = text.split(/(?=[*/])/);
  if (factors.length === 1) return valueIn(text, named);
  if (typeof modulus !== 'string') throw new InputError('this key has no modulus, so * and / mean nothing');
  const n = bytesToNumberBE(hexToBytes(modulus));
  const product = factors.reduce((sofar, factor) => {
    const value = bytesToNumberBE(valueIn(factor.replace(/^[*/]/, ''), named)) % n;
    if (!factor.startsWith('/')) return (sofar * value) % n;
    if (value === 0n) throw new InputError('it divides by zero');
    return (sofar * invert(value, n)) % n;
  }, 1n);
  return numberToBytesBE(product, modulus.length / 2);
}

/** Returns the signature in hexadecimal. */
export function evaluateFormula(formula: string, challenge: Challenge): string {
  if (formula.length > LONGEST_FORMULA)
    throw new InputError(`it is over the limit of ${LONGEST_FORMULA} characters`);
  const named = new Map(partsOf(challenge).flat());
  const products = formula.toLowerCase().replace(/\s/g, '').split('|');
  const signature = products.map((one) => bytesToHex(productIn(one, named, challenge.publicKey.n))).join('');
  if (signature.length > 2 * LONGEST_SIGNATURE)
    throw new InputError(`the signature is over the limit of ${LONGEST_SIGNATURE} bytes`);
  return signature;
}
