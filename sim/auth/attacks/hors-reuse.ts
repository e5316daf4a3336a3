// Forges a HORS signature after one key has signed many messages.
import { hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Bytes } from '../../base/bytes.ts';
import { subsetOf, subsetSecurity } from '../schemes/hashing/subset.ts';
import type { Draft } from '../transcripts/transcript-format.ts';
import { searchCovered } from './adversaries/covering.ts';
import { cell, inHex, judged, row, type Staging, type CellTone } from './trial.ts';

const SIZES = { secrets: 256, revealed: 20, valueBits: 80 };
const MESSAGES = 16;

export const horsReuse: Staging = ({ core, scheme, keys, defended }) => {
  const { secrets, revealed, valueBits } = SIZES;
  const uses = defended ? 1 : MESSAGES;
  const params = scheme.params.parse({ ...SIZES, uses });
  const draft = scheme.transcript!.write(params, () => keys, MESSAGES) as Draft<
    { keys: string },
    { text: string }
  >;
  const seen = draft.items.map(({ message, signature }) => ({
    message: utf8ToBytes(message.text),
    signature,
  }));
  const subset = (offset: number, message: Bytes) => subsetOf(core, offset, message, secrets, revealed);
  const { known, tries, text, needed, missing, forgery } = searchCovered(
    { uses, valueBytes: valueBits / 8, subset },
    seen,
    (attempt) => `open every bay, command ${attempt}`,
  );

  const verify = scheme.transcript!.verifier(params, { keys: hexToBytes(draft.publicKey.keys) }, core);
  const grid = (toneOf: (index: number) => CellTone) => [
    row('key', ...Array.from({ length: secrets }, (_, index) => cell('', toneOf(index)))),
  ];
  const firstShown = subset(0, seen[0]!.message);
  const held = (index: number) => (known.has(index) ? 'plain' : 'empty');
  return judged(
    verify({ text: utf8ToBytes(text) }, forgery),
    defended ? 'each key used once' : `one key used ${MESSAGES} times`,
    [
      {
        from: 'sender',
        to: 'receiver',
        title: 'One command',
        text: `A key is ${secrets} secrets. The message’s hash picks ${revealed} of them, and showing those is the signature.`,
        picture: grid((index) => (firstShown.includes(index) ? 'marked' : 'empty')),
        values: inHex({ signature: seen[0]!.signature }),
      },
      {
        from: 'sender',
        to: 'receiver',
        title: `${MESSAGES - 1} more`,
        text: `${defended ? 'Each has a new key' : 'All use the same key'}. The adversary keeps every secret that it sees, and now has ${known.size} of one key’s ${secrets}.`,
        picture: grid(held),
      },
      {
        from: 'adversary',
        title: 'Search',
        text: `It changes a serial number in its own command until the hash picks only secrets that it has. After ${tries.toLocaleString('en-US')} tries ${missing === 0 ? 'one does' : `the best still lacks ${missing} of the ${revealed}`}.`,
        picture: grid((index) =>
          !needed.includes(index) ? held(index) : known.has(index) ? 'marked' : 'false',
        ),
      },
      {
        from: 'adversary',
        to: 'receiver',
        title: 'Open every bay',
        text: `It sends that command with the secrets that it has${missing > 0 ? ', and zeros for the rest' : ''}.`,
        picture: [row('message', cell(text, 'false'))],
        values: inHex({ forgery }),
      },
    ],
    {
      accepted: 'Every secret is the sender’s own. Each use of a key makes the search shorter.',
      refused: `With one signature for each key, the search would take about 2^${subsetSecurity(secrets, revealed, 1, valueBits)} tries. The price is a new public key for every message.`,
    },
  );
};
