// Extracts one message from a run, with its own payload and keys. It has real bytes even if the run is modelled.
import { bytesToHex } from '@noble/hashes/utils.js';
import { Keyring } from '../../auth/keys/keyring.ts';
import { none } from '../../auth/schemes/none.ts';
import { InputError } from '../../base/input-error.ts';
import { stepEnd } from '../../run/lane.ts';
import type { TracedMessage } from '../../run/trace-events.ts';
import type { Run } from '../../run/run.ts';
import { record, type MessagePlace } from './record.ts';
import { alongPath, type Specimen } from './specimen.ts';
import { carries, verdictOn, inRecording } from './recording.ts';
import { openStream } from '../../auth/layer/harness.ts';

export function labMessage(
  run: Run,
  place: MessagePlace,
): Specimen & { about: Pick<TracedMessage, 'title' | 'attack'> } {
  const { lanes, plan, scenario, endNs } = run.setup;
  const { id } = place;
  const missing = new InputError('This run sends no such message. Open one from the Lab.');
  const [lane, stream] = [lanes[place.lane], plan.streams[place.stream]];
  if (!lane || !stream) throw missing;
  const { scheme, params, auth } = lane;

  const near = record(run, place, 0);
  const last = near.copies.at(-1);
  if (last?.sent.message.stream !== place.stream) throw missing;
  const { title, attack } = near.hostile ?? last.sent.message;
  const common = { scheme, params, earlier: id, hostile: attack !== undefined, about: { title, attack } };
  // An adversary's packet may be refused because of a much earlier packet, so the whole run is recorded.
  const recorded = attack ? record(run, place, endNs) : near;

  if (recorded.paths.size > 0) {
    // A forger signs with its own keys, so a forged path must be taken as a verifier saw it.
    const anyView = !attack || scheme.capabilities.proves === 'nothing';
    for (const { bytes } of recorded.copies.map(({ sent }) => sent.authenticator).reverse()) {
      const known = bytes && recorded.paths.get(bytesToHex(bytes));
      if (known && (anyView || known.verified))
        return { ...common, ...alongPath(known.path, known.hops, bytes) };
    }
    if (attack)
      throw new InputError('No receiver ever checks this message, so there is nothing to look into.');
  }

  const keys = [new Keyring(auth.core, scenario.seed, scheme.id, stream.name)];
  const opened = { core: auth.core, stream, endNs, protocol: auth.protocols[place.stream]! };
  let { recording } = recorded;
  if (attack) {
    const own = { ...last, at: near.copies[0]!.at };
    recording = [...recording.filter((one) => !carries(one, id)), own].sort((a, b) => a.at - b.at);
    return { ...common, keys, stream, ...inRecording(opened, recording, id) };
  }
  if (!recording.some((one) => carries(one, id))) {
    // The scenario sent this message unsigned, which happens when it signs only some of its packets.
    const unsigned = inRecording(openStream(none, {}, keys[0]!, { stream, endNs }), [last], id);
    return { ...common, scheme: none, params: {}, keys, stream, ...unsigned };
  }
  // The recording is widened around the message until a receiver has enough to accept it.
  for (let marginNs = stepEnd(run.setup, 1); marginNs < 4 * endNs; marginNs *= 4) {
    if (verdictOn(opened, recording, id)?.verdict === 'ok') break;
    ({ recording } = record(run, place, marginNs));
  }
  return { ...common, keys, stream, ...inRecording(opened, recording, id) };
}
