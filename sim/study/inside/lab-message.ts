// A message of a run, with its own payload and keys, in real bytes even if the run is modelled.
import { bytesToHex } from '@noble/hashes/utils.js';
import { Keyring } from '../../auth/keyring.ts';
import type { Control, Packet } from '../../auth/packet.ts';
import type { Hop, PathSigner, Scheme } from '../../auth/scheme.ts';
import { none } from '../../auth/schemes/none.ts';
import { InputError } from '../../engine/input-error.ts';
import type { Ns } from '../../engine/time.ts';
import { Lane, stepEnd, STEPS } from '../../scenarios/lane.ts';
import type { About } from '../../scenarios/marks.ts';
import { follow } from '../../scenarios/playback.ts';
import type { Run } from '../../scenarios/run.ts';
import { alongPath, type Specimen } from './specimen.ts';
import { carries, listen, overheard, type Said } from './wire.ts';

export interface MessagePlace extends Pick<About, 'id' | 'stream' | 'createdAt'> {
  lane: number;
}

/** By the authenticator in hexadecimal. */
type Paths = Map<string, { path: PathSigner; hops: Hop[] }>;

/** The same scheme, noting which hops each real aggregate stands for. Only its world knows what they sign. */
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
          paths.set(bytesToHex(extended), { path, hops: [...(earlier ?? []), hop] });
          return extended;
        },
        verify(hops, aggregate) {
          paths.set(bytesToHex(aggregate), { path, hops });
          return path.verify(hops, aggregate);
        },
      };
    },
  };
}

/** What the stream's sender says from `marginNs` before the message until as long after its last outcome. */
function record(run: Run, { lane: index, id, stream, createdAt }: MessagePlace, marginNs: Ns) {
  const of = run.setup.lanes[index]!;
  const paths: Paths = new Map();
  const said: Said[] = [];
  let last: (Said & { sent: Packet }) | undefined;
  const lane = new Lane(
    run.setup,
    { ...of, scheme: tapped(of.scheme, paths) },
    (seen) => {
      if (seen.type === 'sent' && 'message' in seen.sent && seen.sent.message.id === id)
        last = { at: seen.from, sent: { ...seen.sent } };
    },
    run.rewind(index, createdAt - marginNs).state,
  );
  const { hooks } = lane.auth;
  const own = { ...hooks };
  const keep = (sent: Packet | Control) => {
    if (('message' in sent ? sent.message : sent).stream === stream) said.push({ at: lane.now, sent });
  };
  hooks.transmit = (packet) => {
    keep({ ...packet });
    own.transmit(packet);
  };
  hooks.transmitControl = (control) => {
    keep(control);
    own.transmitControl(control);
  };
  follow(lane, id);
  const until = Math.min(lane.now + marginNs, run.setup.endNs);
  while (lane.steps < STEPS && lane.now < until) lane.advance(Infinity, until);
  return { said, last, paths };
}

export function labMessage(
  run: Run,
  place: MessagePlace,
): Specimen & { about: Pick<About, 'title' | 'attack'> } {
  const { lanes, plan, scenario, endNs } = run.setup;
  const { id } = place;
  const missing = new InputError('This run sends no such message. Open one from the Lab.');
  const [lane, stream] = [lanes[place.lane], plan.streams[place.stream]];
  if (!lane || !stream) throw missing;
  const { scheme, params, auth } = lane;

  const first = record(run, place, 0);
  const { last, paths } = first;
  if (last?.sent.message.stream !== place.stream) throw missing;
  const { title, attack, payload } = last.sent.message;
  const { bytes } = last.sent.authenticator;
  const common = { scheme, params, earlier: id, hostile: attack !== undefined, about: { title, attack } };

  const onPath = bytes && paths.get(bytesToHex(bytes));
  if (onPath) return { ...common, ...alongPath(onPath.path, onPath.hops, bytes) };

  const keys = [new Keyring(auth.core, scenario.seed, scheme.id, stream.name)];
  const link = { core: auth.core, stream, endNs, protocol: auth.protocols[place.stream]! };
  if (!attack && !first.said.some((one) => carries(one, id))) {
    // Its world sent it without asking the scheme, as one does that signs only every so many packets.
    const context = { stream, streamId: 0, keys: keys[0]!, startMs: 0, endNs, queueLimit: 1 };
    const unsigned = overheard({ ...link, protocol: none.open({}, context) }, [last], id);
    return { ...common, scheme: none, params: {}, keys, stream, ...unsigned };
  }

  // An adversary's packet may be refused only for what came long before it, so that takes the whole run.
  let { said } = first;
  for (let marginNs = attack ? endNs : stepEnd(run.setup, 1); marginNs < 4 * endNs; marginNs *= 4) {
    if (!attack && listen(link, said, id)?.verdict === 'ok') break;
    ({ said } = record(run, place, marginNs));
  }
  if (attack) said = [...said.filter((one) => !carries(one, id)), last].sort((a, b) => a.at - b.at);
  return { ...common, keys, stream, ...overheard(link, said, id) };
}
