// The `run` parameter of an address: version, length and body, with dots between them. The body is the link
// as JSON, then deflate, then base64url, and it begins with eight hexadecimal digits of its own SHA-256.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { InputError } from '../../../sim/base/input-error.ts';
import { validate } from '../../../sim/base/validate.ts';
import { parseJson } from '../../../sim/formats/document/json.ts';
import { labLinkSchema, type LabLink } from './lab-link.ts';

const VERSION = 2;
/** Deflate grows by at most 1032 times, so this also bounds the time that unpacking can take. */
const LONGEST_BODY = 16_000;
const MOST_JSON_BYTES = 256 * 1024;
const CHECK_DIGITS = 8;

const checkOf = (text: string) => bytesToHex(sha256(strToU8(text))).slice(0, CHECK_DIGITS);

/** Returns undefined if the link is too large to be opened again. */
export function pack(link: LabLink): string | undefined {
  const json = strToU8(JSON.stringify(link));
  if (json.length > MOST_JSON_BYTES) return undefined;
  const base64 = btoa(strFromU8(deflateSync(json, { level: 9 }), true));
  const text = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  const body = checkOf(text) + text;
  // A link that names no file stays in version 1, which older releases open too.
  const version = (link.files ?? link.scenarioFile) ? VERSION : 1;
  return body.length > LONGEST_BODY ? undefined : `${version}.${body.length}.${body}`;
}

function bodyOf(packed: string): string {
  const [, version] = /^(\d{1,4})\./.exec(packed) ?? [];
  if (Number(version) > VERSION)
    throw new InputError(
      `it was made by a newer Sigscope (link version ${version!}; this one reads up to ${VERSION})`,
    );
  if (/^([12](\.\d*)?)?$/.test(packed)) throw new InputError('it is cut off; copy the whole link');
  const [, length, rest] = /^[12]\.(\d{1,9})\.(.*)$/s.exec(packed) ?? [];
  if (rest === undefined)
    throw new InputError('it is damaged; its run does not begin with a version and a length');
  if (Number(length) > LONGEST_BODY)
    throw new InputError(`it is over the limit of ${LONGEST_BODY} characters`);
  if (rest.length < Number(length))
    throw new InputError(
      `it is cut off after ${rest.length} of its run’s ${length!} characters; copy the whole link`,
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

export function unpack(packed: string): LabLink {
  const body = bodyOf(packed);
  const text = body.slice(CHECK_DIGITS);
  if (!body.startsWith(checkOf(text)))
    throw new InputError('it is damaged; some of its characters have changed');
  const value = parseJson(inflated(text), () => NO_JSON);
  return validate(labLinkSchema, value);
}
