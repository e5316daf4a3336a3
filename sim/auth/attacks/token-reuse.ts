// Forges by dividing two signatures, which RA prevents by using a new token for each message.
import { condensedSigner } from '../schemes/condensed-rsa.ts';
import { secretsOf, type Timestamped } from '../schemes/ra/signer.ts';
import { swapField } from './adversaries/rsa.ts';
import { command, RA } from './ra-commands.ts';
import { cell, inHex, judged, product, row, type Staging, type CellTone } from './trial.ts';

export const tokenReuse: Staging = ({ scheme, keys, defended }) => {
  const masked = scheme.id === 'ra';
  const ra = secretsOf(keys, RA);
  const signer = masked ? ra : condensedSigner(keys, RA);
  const sign = (message: Timestamped, token: number) => signer.sign({ ...message, nonce: ra.nonce(token) });
  const second = defended ? 2 : 1;
  const s1 = sign(command(0, 'open', 'bay 1'), 1);
  const s2 = sign(command(0, 'open', 'bay 4'), second);
  const s3 = sign(command(9, 'close', 'bay 1'), 3);
  const { quotient, forgery } = swapField(ra.key().publicKey, [s1, s2, s3]);

  const token = (number: number, tone: CellTone = 'marked') =>
    masked ? [cell(`token ${number}`, tone)] : [];
  const opening = (label: string, number: number, bay: string, shared: CellTone) => {
    const mask = token(number, shared === 'gone' && !defended ? 'gone' : 'marked');
    return row(label, ...product([...mask, cell('12:00:00', shared), cell('open', shared), cell(bay)]));
  };
  const closing = (bay: string, tone: CellTone) => [
    ...token(3),
    cell('12:00:09'),
    cell('close'),
    cell(bay, tone),
  ];
  const rest = defended ? [cell('token 2 / token 1', 'false')] : [];
  const setting = !masked ? 'no token' : defended ? 'each token used once' : 'a token used twice';
  const why = !masked
    ? 'No token masks them.'
    : defended
      ? 'Each has its own token.'
      : 'By mistake, both use one token.';
  return judged(
    signer.verify(command(9, 'close', 'bay 4'), forgery),
    setting,
    [
      {
        from: 'sender',
        to: 'receiver',
        title: 'Open bay 1, open bay 4',
        text: `Two commands leave in the same millisecond. Each signature is a product of ready-made RSA signatures, one for each field. ${why}`,
        picture: [opening('s₁', 1, 'bay 1', 'plain'), opening('s₂', second, 'bay 4', 'plain')],
        values: inHex({ 's₁': s1, 's₂': s2 }),
      },
      {
        from: 'adversary',
        title: 'Divide them',
        text: 'Dividing mod n takes only the public key. Every factor that the two share cancels.',
        picture: [
          opening('s₂', second, 'bay 4', 'gone'),
          opening('s₁', 1, 'bay 1', 'gone'),
          row('q = s₂ / s₁', ...product([...rest, cell('bay 4 / bay 1', 'false')])),
        ],
        values: inHex({ q: quotient }),
      },
      {
        from: 'sender',
        to: 'adversary',
        title: 'Close bay 1',
        text: 'Nine seconds later another command names bay 1. The adversary holds it back.',
        picture: [row('s₃', ...product(closing('bay 1', 'plain')))],
        values: inHex({ 's₃': s3 }),
      },
      {
        from: 'adversary',
        to: 'receiver',
        title: 'Close bay 4',
        text: 'One multiplication takes bay 1 out and puts bay 4 in. The sender never signed this command.',
        picture: [row('s₃ × q', ...product([...closing('bay 4', 'false'), ...rest]))],
        values: inHex({ forgery }),
      },
    ],
    {
      accepted:
        'It is exactly the signature that the sender would have made, and q will work again on any later command for bay 1.',
      refused:
        'Two different tokens do not cancel. Their quotient stays in the product, and no nonce accounts for it.',
    },
  );
};
