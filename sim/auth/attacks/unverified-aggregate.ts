// Steers the next signer. The attack shows why LMRS and Neven must verify first, and the lazy aggregate need not.
import { utf8ToBytes } from '@noble/hashes/utils.js';
import type { Bytes } from '../../base/bytes.ts';
import { Keyring } from '../keys/keyring.ts';
import { rsaKey, USUAL_RSA } from '../keys/rsa-key.ts';
import { secondR, steer } from './adversaries/steering.ts';
import { cell, inHex, judged, row, type Staging } from './trial.ts';

const OWN = 'AS 64496 to AS 64497: 192.0.2.0/24';
const ASKED = 'route to AS 64498';
const WANTED = 'route to AS 64511';

export const unverifiedAggregate: Staging = ({ core, scheme, defended, seed }) => {
  const hop = (owner: string, text: string) => ({
    keys: new Keyring(core, seed, 'attacked', owner),
    message: utf8ToBytes(text),
  });
  const [own, asked, wanted] = [hop('adversary', OWN), hop('sender', ASKED), hop('sender', WANTED)];
  const path = scheme.path!(scheme.params.parse(USUAL_RSA), own.keys);
  const lazy = !path.verifyFirst;
  const verifies = defended && !lazy;
  const aggregate = path.extend(null, 0, own, 0, []);
  const { honest, difference, bent, answer, forgery } = steer(scheme.id, {
    own: { key: rsaKey(own.keys, USUAL_RSA).publicKey, message: own.message, aggregate },
    victim: rsaKey(asked.keys, USUAL_RSA).publicKey,
    asked: asked.message,
    wanted: wanted.message,
    oracle: (given) =>
      verifies && path.verify([own], given) !== 'ok' ? undefined : path.extend(given, 1, asked, 0, [own]),
  });

  const h = scheme.id === 'lmrs' ? 'x' : 'h';
  const hashOf = (what: string, r = 'r') => `H(${lazy ? `${r}, ` : ''}${what})`;
  const rOf = (bytes: Bytes) => secondR(bytes, USUAL_RSA.modulusBits / 8);
  const cancels = lazy ? 'plain' : 'gone';
  const signed = [cell(h), '⊕', cell(hashOf('wanted'), 'false'), '⊕', cell(hashOf('asked'), cancels)];
  return judged(
    path.verify([own, wanted], forgery),
    lazy ? 'signs unverified, with its own r' : verifies ? 'verifies before it signs' : 'signs unverified',
    [
      {
        from: 'adversary',
        title: 'Bend it',
        text: `The adversary is the hop before the sender. The sender will sign “${ASKED}” (asked), by xoring its hash into ${h}. The adversary would rather have “${WANTED}” (wanted), and xors in both hashes.${lazy ? ' It uses the r from an earlier, honest request.' : ''}`,
        picture: [
          row(`${h}′`, cell(h), '⊕', cell(hashOf('wanted'), 'false'), '⊕', cell(hashOf('asked'), 'false')),
        ],
        values: inHex({ 'both hashes': difference, ...(lazy && { r: rOf(honest) }) }),
      },
      {
        from: 'adversary',
        to: 'sender',
        title: 'Hand it on',
        text: 'The bent aggregate is no longer valid. It looks like any other, and only verifying would show it.',
        picture: [row('path so far', cell(OWN), cell(`${h}′`, 'false'))],
        values: inHex({ valid: aggregate, bent }),
      },
      {
        from: 'sender',
        to: 'adversary',
        title: answer ? 'Sign “asked”' : 'Refuse',
        text: !answer
          ? 'The sender first verifies the whole path so far, finds it invalid, and signs nothing.'
          : lazy
            ? 'The sender signs without verifying. But it draws r from all that it was handed, so the bent h gets another r, and another hash.'
            : 'The sender signs without verifying. Its own hash cancels the one that the adversary put in.',
        picture: [
          answer
            ? row('it signs', ...signed, '⊕', cell(hashOf('asked', 'r′'), lazy ? 'marked' : 'gone'))
            : row('it verifies', cell(`${h}′`, 'false'), '→', cell('invalid', 'marked')),
        ],
        values: answer && inHex({ answer, ...(lazy && { 'r′': rOf(answer) }) }),
      },
      {
        from: 'adversary',
        to: 'receiver',
        title: 'Claim “wanted”',
        text: `The adversary passes on ${answer ? 'the answer' : 'an earlier, honest answer'} beside the message that the sender never saw.`,
        picture: [row('path', cell(OWN), cell(WANTED, 'false'))],
        values: inHex({ forgery }),
      },
    ],
    {
      accepted:
        'The sender’s key has signed a route that it never announced. This scheme is safe only if every signer verifies first.',
      refused: lazy
        ? 'The adversary must fix its hashes before it can know r. Those 128 bits per hop are what let a router sign now and verify later.'
        : 'Verifying first stops it. The price is that no router can sign until it has every earlier key and has checked the path.',
    },
  );
};
