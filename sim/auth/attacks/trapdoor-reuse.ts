// Breaks Shamir and Tauman's online/offline signature when one token signs twice.
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { rsaKey, USUAL_RSA } from '../keys/rsa-key.ts';
import { openTrapdoor } from './adversaries/rsa.ts';
import { cell, inHex, judged, row, type Staging } from './trial.ts';

export const trapdoorReuse: Staging = ({ core, keys, defended }) => {
  const { onlineOffline } = core;
  const key = rsaKey(keys, USUAL_RSA);
  function sign(text: string, number: number) {
    const message = utf8ToBytes(text);
    const token = onlineOffline.tokens(key, [keys.secret('t', number)])[0]!;
    return { message, signature: onlineOffline.sign(onlineOffline.trapdoor(key), [{ token, message }])[0]! };
  }
  const [first, second] = [sign('close bay 1', 1), sign('close bay 2', defended ? 2 : 1)];
  const message = utf8ToBytes('open every bay');
  const { multiple, factors, forgery } = openTrapdoor(key.publicKey, first, second, message);

  const table = onlineOffline.table(key.publicKey);
  const t2 = defended ? 't₂' : 't₁';
  const opening = (label: string, i: string, t: string) =>
    row(label, cell(`m${i}·2^k + r${i}`), '≡', cell(t, 'marked'), 'mod λ');
  return judged(
    onlineOffline.verify(key.publicKey, table, [{ message, signature: forgery }])[0]!,
    defended ? 'each token used once' : 'a token used twice',
    [
      {
        from: 'sender',
        to: 'receiver',
        title: 'Close bay 1, close bay 2',
        text: `A token is a secret t and a signature on g^t. For a message’s hash m, the sender finds the r that gives the same power of g, which takes the secret order λ. ${defended ? 'Each message has its own token.' : 'By mistake, both messages use one token.'}`,
        picture: [opening('message 1', '₁', 't₁'), opening('message 2', '₂', t2)],
        values: inHex({ 'r₁ ‖ s₁': first.signature, 'r₂ ‖ s₂': second.signature }),
      },
      {
        from: 'adversary',
        title: 'Subtract them',
        text: 'Both left sides are public. If they hide the same t, their difference is a multiple of λ.',
        picture: [
          row(
            'D',
            cell('(m₁ − m₂)·2^k + r₁ − r₂'),
            '≡',
            cell(`t₁ − ${t2}`, defended ? 'marked' : 'gone'),
            'mod λ',
          ),
        ],
        values: inHex({ D: multiple }),
      },
      {
        from: 'adversary',
        title: 'Factor n',
        text: 'Any number raised to a multiple of λ is 1. Halving the exponent again and again soon gives a square root of 1 that is not ±1, and one less than that shares a prime with n.',
        picture: [
          row('test', cell('2^D mod n'), factors ? '=' : '≠', cell('1')),
          factors
            ? row('n', cell('p', 'false'), '×', cell('q', 'false'))
            : row('n', cell('stays whole', 'good')),
        ],
        values: inHex({ n: key.publicKey.n, ...factors }),
      },
      {
        from: 'adversary',
        to: 'receiver',
        title: 'Open every bay',
        text: `It finds an r that opens the first token’s signature to a message of its own. ${factors ? 'With p and q, it does so just as the sender would.' : 'Without p and q, it can only guess the order.'}`,
        picture: [row('r', cell('(m₁ − m)·2^k + r₁', 'false'), factors ? 'mod (p − 1)(q − 1)' : 'mod n')],
        values: inHex({ forgery }),
      },
    ],
    {
      accepted: 'One reused token gave away the factors, and with them every later message.',
      refused: 'Each t hides its equation completely. That is why a token is erased as it is taken.',
    },
  );
};
