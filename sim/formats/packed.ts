// A value as a parameter of an address: version, length and body, with dots between them. The body is the value
// as JSON, then deflate, then base64url, and it begins with eight hexadecimal digits of its own SHA-256.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { InputError } from '../base/input-error.ts';
import { parseJson } from './document/json.ts';

/** Deflate grows by at most 1032 times, so this also bounds the time that unpacking can take. */
const LONGEST_BODY = 16_000;
const MOST_JSON_BYTES = 256 * 1024;
const CHECK_DIGITS = 8;

const checkOf = (text: string) => bytesToHex(sha256(strToU8(text))).slice(0, CHECK_DIGITS);

/** Returns undefined if the value is too large to be unpacked again. */
export function packJson(value: unknown, version: number): string | undefined {
  const json = strToU8(JSON.stringify(value));
  if (json.length > MOST_JSON_BYTES) return undefined;
  const base64 = btoa(strFromU8(deflateSync(json, { level: 9 }), true));
  const text = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  const body = checkOf(text) + text;
  return body.length > LONGEST_BODY ? undefined : `${version}.${body.length}.${body}`;
}

function bodyOf(packed: string, latest: number, what: string): string {
  const [, version] = /^(\d{1,4})\./.exec(packed) ?? [];
  if (Number(version) > latest)
    throw new InputError(
      `it was made by a newer Sigscope (link version ${version!}; this one reads up to ${latest})`,
    );
  if (/^([1-9](\.\d*)?)?$/.test(packed)) throw new InputError('it is cut off; copy the whole link');
  const [, length, rest] = /^[1-9]\.(\d{1,9})\.(.*)$/s.exec(packed) ?? [];
  if (rest === undefined)
    throw new InputError(`it is damaged; its ${what} does not begin with a version and a length`);
  if (Number(length) > LONGEST_BODY)
    throw new InputError(`it is over the limit of ${LONGEST_BODY} characters`);
  if (rest.length < Number(length))
    throw new InputError(
      `it is cut off after ${rest.length} of its ${what}’s ${length!} characters; copy the whole link`,
    );
  // Anything after the body is punctuation from the sentence that held the link.
  return rest.slice(0, Number(length));
}

const NO_JSON = `it does not unpack to JSON of at most ${MOST_JSON_BYTES / 1024} KB`;

function inflated(text: string): string {
  try {
    const bytes = strToU8(atob(text.replaceAll('-', '+').replaceAll('_', '/')), true);
    const json = inflateSync(bytes, { out: new Uint8Array(MOST_JSON_BYTES + 1) });
    if (json.length > MOST_JSON_BYTES) throw new RangeError();
    return strFromU8(json);
  } catch {
    throw new InputError(NO_JSON);
  }
}

/** Refuses a version after `latest`. `what` names the value in messages, as in "run". */
export function unpackJson(packed: string, latest: number, what: string): unknown {
  const body = bodyOf(packed, latest, what);
  const text = body.slice(CHECK_DIGITS);
  if (!body.startsWith(checkOf(text)))
    throw new InputError('it is damaged; some of its characters have changed');
  return parseJson(inflated(text), () => NO_JSON);
}
