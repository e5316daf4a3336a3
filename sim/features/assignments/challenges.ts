// Makes the public key and the seen signatures of a forgery task, and judges a forgery.
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Core } from '../../../wasm/index.ts';
import { RA } from '../../auth/attacks/ra-commands.ts';
import { Keyring } from '../../auth/keys/keyring.ts';
import { exportRsaKey, rsaKey } from '../../auth/keys/rsa-key.ts';
import { condensedSigner } from '../../auth/schemes/condensed-rsa.ts';
import { secretsOf } from '../../auth/schemes/ra/signer.ts';
import { constructionOf } from '../../auth/schemes/straw-men/construction.ts';
import { verifyTranscript } from '../../auth/transcripts/transcript.ts';
import { packBits } from '../../base/bytes.ts';
import type { Draws } from './draw.ts';
import { readCommand, readMessage } from './forging.ts';
import type { ForgeryTask } from './tasks.ts';
import type { Answer, Challenge } from './worksheet.ts';

/** The solution is what a student could type, so it needs nothing but the challenge. */
interface Staged {
  challenge: Challenge;
  solution: { message: string; formula: string };
}

const upTo = (count: number) => Array.from({ length: count }, (_, i) => i);

/** Two of the commands share their time and their token, and differ in the bay. */
function sharedToken(scheme: 'ra' | 'condensed-rsa', keys: Keyring, draws: Draws): Staged {
  const [from, to, ...otherBays] = draws.shuffled(upTo(9), 'bays').map((bay) => `bay ${bay + 1}`);
  const seconds = draws.shuffled(upTo(60), 'seconds');
  const command = (token: number, bay?: string) => {
    const time = `12:00:${String(seconds[token]).padStart(2, '0')}`;
    return { token, message: `${time}, ${draws.within('verb').below(2, token) ? 'open' : 'close'}, ${bay!}` };
  };
  const used = [command(0, from), command(0, to), command(1, from)];
  const sent = [...used, command(2, otherBays[0]), command(3, otherBays[1])].sort((a, b) =>
    a.message < b.message ? -1 : 1,
  );

  const ra = secretsOf(keys, RA);
  const isMasked = scheme === 'ra';
  const signer = isMasked ? ra : condensedSigner(keys, RA);
  const seen = sent.map(({ token, message }) => {
    const { timeMs, fields } = readCommand(message);
    const signed = { timeMs, fields: fields.map((field) => utf8ToBytes(field)), nonce: ra.nonce(token) };
    return { message, signature: bytesToHex(signer.sign(signed)) };
  });
  const { modulusBits, nonceBytes, epochParts } = RA;
  const [first, second, later] = used.map((one) => sent.indexOf(one) + 1) as [number, number, number];
  return {
    challenge: {
      scheme,
      params: { modulusBits, ...(isMasked && { nonceBytes, epochParts }) },
      publicKey: { ...exportRsaKey(rsaKey(keys, RA)), ...(isMasked && { salt: bytesToHex(ra.salt) }) },
      seen,
    },
    solution: {
      message: command(1, to).message,
      formula: `${isMasked ? `r${later} | ` : ''}s${later} * s${second} / s${first}`,
    },
  };
}

const LIST_HEIGHT = 4;
const BITS = 6;

/** Two messages take neighbouring leaves of one list. */
function unmarkedEnds(keys: Keyring, draws: Draws): Staged {
  const list = constructionOf('list', LIST_HEIGHT);
  const seen = upTo(2).map((i) => {
    const bits = upTo(BITS).map((bit) => draws.within('bits', i).below(2, bit));
    const proof = list.prove(keys, 0, i * BITS, { bytes: packBits(bits), length: BITS });
    return { message: bits.join(''), signature: bytesToHex(proof) };
  });
  return {
    challenge: {
      scheme: 'hash-list',
      params: {},
      publicKey: { list: bytesToHex(list.publicKey(keys, 0)) },
      seen,
    },
    solution: { message: seen.map(({ message }) => message).join(''), formula: 'o1 | p1 | p2' },
  };
}

export function stageForgery(core: Core, { scheme, draws }: ForgeryTask): Staged {
  // A run's keys follow from its seed, which is public. These follow from 256 bits that no link holds.
  const keys = new Keyring(core, 0, scheme, draws.hex('private key'));
  return scheme === 'hash-list' ? unmarkedEnds(keys, draws) : sharedToken(scheme, keys, draws);
}

/** Says why an answer is no forgery, or returns undefined if it is one. */
export function whyNoForgery(
  core: Core,
  { seen, ...published }: Challenge,
  { message: text, signature }: Omit<Answer<'forgery'>, 'formula'>,
): string | undefined {
  const message = readMessage(published.scheme, text);
  const wasSigned = (one: { message: string }) =>
    JSON.stringify(readMessage(published.scheme, one.message)) === JSON.stringify(message);
  if (seen.some(wasSigned)) return 'the sender signed this message, so it is not new';
  const [check] = verifyTranscript(core, { ...published, items: [{ message, signature }] }).checks;
  return check === 'ok' ? undefined : `the verifier refuses it, because the ${check!} check fails`;
}
