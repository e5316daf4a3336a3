// TESLA is only as safe as the bound on its receivers' clocks.
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { fromMs } from '../../engine/time.ts';
import { Keyring } from '../keys/keyring.ts';
import type { ReceiverIo } from '../protocol.ts';
import { SAMPLE_STREAM as stream } from '../layer/sample-stream.ts';
import { macWithDisclosed } from './adversaries/late-mac.ts';
import { cell, inHex, judged, row } from './telling.ts';
import type { Staging } from './trial.ts';

const CHOSEN = { intervalMs: 5, delayIntervals: 2, clockBoundMs: 0.1 };
/** By the sender's clock. The key of interval 1 goes out at 10 ms. */
const FORGERY_MS = 10.2;
const KEY_MS = 14;

const ignore = () => undefined;

export const disclosedKey: Staging = ({ core, scheme, defended, seed }) => {
  const keys = new Keyring(core, seed, 'attacked', 'sender');
  const context = { stream, streamId: 0, keys, startMs: 0, endNs: fromMs(100), queueLimit: 8 };
  const { authenticator, control, receiver } = scheme.open(scheme.params.parse(CHOSEN), context);
  const genuine = authenticator.seal(1, utf8ToBytes('close bay 1'));
  const disclosure = control!.seal(1, new Uint8Array());
  const payload = utf8ToBytes('open every bay');
  const { macKey, forgery } = macWithDisclosed(genuine, disclosure, payload);

  // The scheme's own receiver, on a clock that runs behind.
  const lagMs = defended ? 0.05 : 3;
  let check = 'no-key';
  const at = (senderMs: number): ReceiverIo<unknown> => ({
    now: fromMs(senderMs - lagMs),
    receiver: 0,
    spend: ignore,
    offline: ignore,
    timer: ignore,
    report: ignore,
    verdict: (_, verdict) => (check = verdict),
    abandon: (_, cause) => (check = cause),
  });
  const state = receiver.start();
  const io = at(FORGERY_MS);
  const message = { id: 0, stream: 0, createdAt: 0, title: 'forgery', payload };
  const sealed = { header: authenticator.parse(forgery), size: forgery.length, bytes: forgery };
  receiver.message(state, { message, authenticator: sealed, arrivedAt: io.now }, io);
  receiver.control!(
    state,
    { header: control!.parse(disclosure), size: disclosure.length, bytes: disclosure },
    at(KEY_MS),
  );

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
