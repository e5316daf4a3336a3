// A wire that loses nothing, between nodes that need no time. Some schemes can judge a message only in the light
// of others (a later key, the rest of a block), so a receiver here hears all that its sender said.
import { newAuthState, type AuthEvent, type AuthHooks } from '../../auth/layer/contract.ts';
import { AuthLayer } from '../../auth/layer/layer.ts';
import type { Bytes } from '../../base/bytes.ts';
import type { Control, Judgement, Packet } from '../../auth/layer/packet.ts';
import type { Message, Protocol, Sealed, Stream, VerifyStatus } from '../../auth/protocol.ts';
import { EventLoop, newClock } from '../../engine/clock.ts';
import { noPhases } from '../../engine/delivery.ts';
import { InputError } from '../../base/input-error.ts';
import type { Ns } from '../../engine/time.ts';
import type { Core } from '../../../wasm/index.ts';
import type { Carried } from './specimen.ts';

export interface SchemeLink {
  core: Core;
  stream: Stream;
  protocol: Protocol;
  endNs: Ns;
}

/** Something that a sender put on the wire. */
export interface Said {
  at: Ns;
  sent: Packet | Control;
}

const QUEUE_LIMIT = 1 << 16;
const ignore = () => undefined;

/** Runs the link's own scheme on two nodes until `isOver`. Each cue acts on them at its time. */
function play(
  { core, stream, protocol, endNs }: SchemeLink,
  hooks: (now: () => Ns) => Partial<AuthHooks<Message>>,
  cues: { at: Ns; act: (layer: AuthLayer) => void }[],
  isOver = () => false,
): void {
  const loop = new EventLoop(newClock<AuthEvent | (typeof cues)[number]>());
  const layer = new AuthLayer(
    {
      core,
      streams: [{ ...stream, sender: 0, receivers: [1] }],
      protocols: [protocol],
      prices: [() => 0, () => 0],
      real: false,
      queueLimit: QUEUE_LIMIT,
      offlineCore: 'shared',
    },
    newAuthState(2),
    loop,
    {
      transmit: ignore,
      transmitControl: ignore,
      unsent: ignore,
      judged: ignore,
      scenarioJobDone: ignore,
      ...hooks(() => loop.now),
    },
  );
  for (const cue of cues) loop.at(cue.at, cue);
  while (
    !isOver() &&
    !loop.run(endNs, (event) => ('act' in event ? event.act(layer) : layer.handle(event)), 1)
  );
}

/** All that a new sender says when it is given these messages. */
export function speak(link: SchemeLink, messages: Message[]): Said[] {
  const said: Said[] = [];
  const hooks = (now: () => Ns) => {
    const keep = (sent: Packet | Control) => void said.push({ at: now(), sent });
    return { transmit: keep, transmitControl: keep };
  };
  play(link, hooks, [
    { at: 0, act: (layer) => layer.start() },
    ...messages.map((message) => ({ at: message.createdAt, act: (layer: AuthLayer) => layer.sign(message) })),
  ]);
  return said;
}

export const carries = ({ sent }: Said, id: number): boolean => 'message' in sent && sent.message.id === id;

/** What a new receiver makes of message `id`, and when. Undefined if it is still waiting at the end. */
export function listen(
  link: SchemeLink,
  said: Said[],
  id: number,
): { at: Ns; verdict: VerifyStatus } | undefined {
  let heard: { at: Ns; verdict: VerifyStatus } | undefined;
  const hooks = (now: () => Ns) => ({
    judged({ message, cause }: Judgement) {
      if (message.id === id) heard ??= { at: now(), verdict: cause ?? 'ok' };
    },
  });
  // Copies, since a receiver writes its header and its verdict onto what it is given.
  const cues = said.map(({ at, sent }) => ({
    at,
    act(layer: AuthLayer) {
      if (!('message' in sent)) layer.hearControl(1, { stream: 0, note: { ...sent.note } });
      else {
        const message = { ...sent.message, stream: 0 };
        layer.verify(1, { message, authenticator: { ...sent.authenticator }, phases: noPhases() });
      }
    },
  }));
  play(link, hooks, cues, () => heard !== undefined);
  return heard;
}

function withRealBytes({ protocol }: SchemeLink, { at, sent }: Said): Said {
  const real = (format: Protocol['authenticator'], sealed: Sealed<unknown>, payload: Bytes) => ({
    ...sealed,
    bytes: sealed.bytes ?? format.seal(sealed.header, payload),
  });
  return {
    at,
    sent:
      'message' in sent
        ? { ...sent, authenticator: real(protocol.authenticator, sent.authenticator, sent.message.payload) }
        : { ...sent, note: real(protocol.control!, sent.note, new Uint8Array()) },
  };
}

/** Message `id` in real bytes, as is all that its verdict waits for, and a judge that hears it again with changes. */
export function overheard(link: SchemeLink, said: Said[], id: number) {
  const place = said.findIndex((one) => carries(one, id));
  const until = listen(link, said, id)?.at ?? said[place]!.at;
  const needed = said
    .filter(({ at }) => at <= until)
    .map((one, i) => (i < place ? one : withRealBytes(link, one)));
  const { at, sent } = needed[place] as Said & { sent: Packet };

  function judge({ messages: [payload], authenticator: bytes }: Carried): VerifyStatus {
    const changed = {
      ...sent,
      message: { ...sent.message, payload: payload! },
      authenticator: { ...sent.authenticator, bytes },
    };
    try {
      return listen(link, needed.with(place, { at, sent: changed }), id)?.verdict ?? 'waiting';
    } catch (error) {
      // A scheme that covers only the essential bits has to decode the message to find them.
      if (error instanceof InputError) return 'malformed';
      throw error;
    }
  }
  return {
    messages: [sent.message.payload],
    authenticator: sent.authenticator.bytes!,
    protocol: link.protocol,
    notes: needed.flatMap((one) => ('note' in one.sent ? [one.sent.note.header] : [])),
    judge,
  };
}
