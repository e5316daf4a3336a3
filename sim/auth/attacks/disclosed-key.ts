// Forges with a disclosed TESLA key, which works if a receiver's clock is slower than its bound allows.
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { fromMs } from '../../engine/time.ts';
import { sampleMessages } from '../layer/sample-stream.ts';
import { macWithDisclosed } from './adversaries/late-mac.ts';
import { cell, inHex, judged, row, type Staging } from './trial.ts';
import { openStream, play } from '../layer/harness.ts';
import type { Bytes } from '../../base/bytes.ts';
import { noPhases } from '../../engine/delivery.ts';

const CHOSEN = { intervalMs: 5, delayIntervals: 2, clockBoundMs: 0.1 };
/** These times are on the sender's clock. The key of interval 1 is disclosed at 10 ms. */
const FORGERY_MS = 10.2;
const KEY_MS = 14;

export const disclosedKey: Staging = ({ scheme, keys, defended }) => {
  const opened = openStream(scheme, scheme.params.parse(CHOSEN), keys, { endNs: fromMs(100) });
  const { authenticator, control } = opened.protocol;
  const genuine = authenticator.seal(1, utf8ToBytes('close bay 1'));
  const disclosure = control!.seal(1, new Uint8Array());
  const payload = utf8ToBytes('open every bay');
  const { macKey, forgery } = macWithDisclosed(genuine, disclosure, payload);

  // The scheme's own receiver gets both packets, at the times that its slow clock shows.
  const lagMs = defended ? 0.05 : 3;
  const sealed = (bytes: Bytes) => ({ header: undefined, size: bytes.length, bytes });
  const message = sampleMessages([0], () => payload)[0]!;
  const replayed = [
    { at: fromMs(FORGERY_MS - lagMs), sent: { message, authenticator: sealed(forgery), phases: noPhases() } },
    { at: fromMs(KEY_MS - lagMs), sent: { stream: 0, note: sealed(disclosure) } },
  ];
  const [judgement] = play(opened, { replayed }).judgements;
  const check = judgement ? (judgement.cause ?? 'ok') : 'no-key';

  const clock = (label: string, nowMs: number) =>
    row(
      label,
      ...['0 ms: K₁ in use', '5 ms: secret', '10 ms: public'].map((text, i) =>
        cell(text, Math.floor(nowMs / CHOSEN.intervalMs) === i ? 'marked' : 'empty'),
      ),
    );
  const readsMs = FORGERY_MS - lagMs;
  return judged(
    check,
    `the receiver’s clock is ${lagMs} ms behind`,
    [
      {
        from: 'sender',
        to: 'receiver',
        title: 'Close bay 1, under K₁',
        text: 'The MAC is made with a key that only the sender knows yet. The receiver keeps the message until the key comes.',
        picture: [clock('sender', 1)],
        values: inHex({ MAC: genuine.subarray(disclosure.length) }),
      },
      {
        from: 'sender',
        to: 'adversary',
        title: 'Disclose K₁',
        text: 'At 10 ms the sender publishes the key. The adversary holds it back for a moment.',
        picture: [clock('sender', 10)],
        values: inHex({ 'K₁': disclosure.subarray(4) }),
      },
      {
        from: 'adversary',
        title: 'Make a MAC',
        text: 'Anyone who has the key can make a perfect MAC. Only its time of arrival can give it away.',
        picture: [row('MAC', cell('HMAC(K₁′, open every bay)', 'false'))],
        values: inHex({ 'K₁′': macKey, MAC: forgery.subarray(disclosure.length) }),
      },
      {
        from: 'adversary',
        to: 'receiver',
        title: 'Open every bay',
        text: `The forgery, with K₁ behind it, arrives at ${FORGERY_MS} ms, when the receiver’s clock reads ${readsMs.toFixed(2)} ms. The receiver trusts its clock to within ${CHOSEN.clockBoundMs} ms, and asks whether K₁ could be public yet.`,
        picture: [clock('sender', FORGERY_MS), clock('receiver', readsMs + CHOSEN.clockBoundMs)],
      },
    ],
    {
      accepted:
        'By its slow clock the key was still secret, so it kept the message, and the key then confirmed it.',
      refused: 'The key could be public already, so the message is dropped unread, whatever its MAC.',
    },
  );
};
