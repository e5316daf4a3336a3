// Replays part of a lane's run, and records everything that is needed to verify one of its messages.
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Control, Packet } from '../../auth/layer/packet.ts';
import type { Hop, PathSigner, Scheme } from '../../auth/scheme.ts';
import type { Ns } from '../../engine/time.ts';
import { Lane, STEPS } from '../../run/lane.ts';
import type { TracedMessage } from '../../run/trace-events.ts';
import { follow } from '../../run/playback.ts';
import type { Run } from '../../run/run.ts';
import type { RecordedSend } from '../../auth/layer/harness.ts';

export interface MessagePlace extends Pick<TracedMessage, 'id' | 'stream' | 'createdAt'> {
  lane: number;
}

/** The key is the aggregate in hexadecimal. */
type Paths = Map<string, { path: PathSigner; hops: Hop[]; verified?: true }>;

/** Wraps a scheme to record the hops behind each real aggregate, which otherwise only the scenario knows. */
function tapped(scheme: Scheme, paths: Paths): Scheme {
  if (!scheme.path) return scheme;
  return {
    ...scheme,
    path(...settings) {
      const path = scheme.path!(...settings);
      return {
        ...path,
        extend(aggregate, before, hop, ...rest) {
          const extended = path.extend(aggregate, before, hop, ...rest);
          const earlier = aggregate && paths.get(bytesToHex(aggregate))?.hops.slice(0, before);
          const name = bytesToHex(extended);
          if (!paths.get(name)?.verified) paths.set(name, { path, hops: [...(earlier ?? []), hop] });
          return extended;
        },
        verify(hops, aggregate) {
          paths.set(bytesToHex(aggregate), { path, hops, verified: true });
          return path.verify(hops, aggregate);
        },
      };
    },
  };
}

/** Records what the sender transmits, from `marginNs` before the message until as long after its last outcome. */
export function record(run: Run, { lane: index, id, stream, createdAt }: MessagePlace, marginNs: Ns) {
  const of = run.setup.lanes[index]!;
  const paths: Paths = new Map();
  const recording: RecordedSend[] = [];
  /** The message itself, each time that anyone sends it or passes it on. */
  const copies: { at: Ns; sent: Packet }[] = [];
  let hostile: TracedMessage | undefined;
  const lane = new Lane(
    run.setup,
    { ...of, scheme: tapped(of.scheme, paths) },
    (seen) => {
      if (seen.type === 'delivery' && seen.about.id === id && seen.about.attack) hostile = seen.about;
      if (seen.type === 'sent' && 'message' in seen.sent && seen.sent.message.id === id)
        copies.push({ at: seen.from, sent: { ...seen.sent } });
    },
    run.rewind(index, createdAt - marginNs).state,
  );
  const { hooks } = lane.auth;
  const own = { ...hooks };
  const keep = (sent: Packet | Control) => {
    if (('message' in sent ? sent.message : sent).stream === stream) recording.push({ at: lane.now, sent });
  };
  hooks.transmit = (packet) => {
    keep({ ...packet });
    own.transmit(packet);
  };
  hooks.transmitControl = (control) => {
    keep(control);
    own.transmitControl(control);
  };
  // A packet that is altered on a link is never sent in that form, so it is recorded when it is judged.
  hooks.judged = (judgement) => {
    if (judgement.message.id === id && judgement.message.attack)
      copies.push({ at: lane.now, sent: judgement });
    own.judged(judgement);
  };
  follow(lane, id);
  const until = Math.min(lane.now + marginNs, run.setup.endNs);
  while (lane.steps < STEPS && lane.now < until) lane.advance(Infinity, until);
  return { recording, copies, paths, hostile };
}
