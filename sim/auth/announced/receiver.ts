// The receiver checks announcements offline and proofs online. It holds a message until it trusts its key.
import { fromMs } from '../../engine/time.ts';
import {
  checkOnce,
  type Arrival,
  type Context,
  type Receiver,
  type ReceiverIo,
  type Sealed,
} from '../protocol.ts';
import type { WireFormat } from './wire-format.ts';
import type { KeyAnnouncement, ProofPosition, KeySeries, Trusted } from './series.ts';

interface State {
  trusted: Map<number, Trusted>;
  /** The announcements whose signatures are being checked, each as `versionOf` names it. */
  checking: Set<string>;
  /** The key of the last accepted message, and the slot on which the next one should start. */
  tree: number;
  next: number;
  held: Arrival<ProofPosition>[];
}

/** The task is an announcement. It runs once the time to verify the announcement's signature has passed. */
type Task = Sealed<KeyAnnouncement>;

const versionOf = ({ tree, templates }: KeyAnnouncement) => `${tree}/${templates.length}`;

export function announcedReceiver(
  series: KeySeries,
  wire: WireFormat,
  { keys, stream, streamId, startMs, queueLimit, staleNs = Infinity }: Context,
): Receiver<State, ProofPosition, KeyAnnouncement, Task> {
  const { forms } = series;
  // A receiver that meets the sender during the run has heard none of its earlier announcements.
  const firstKeys = stream.amongStrangers ? [] : wire.firstKeys();

  /** Whether the message's key has been announced, and its template too if it has one. */
  function canJudge({ trusted }: State, { tree, template = -1 }: ProofPosition): boolean {
    const key = trusted.get(tree);
    return key !== undefined && template < key.templates.length;
  }

  function judge(state: State, arrival: Arrival<ProofPosition>, io: ReceiverIo<Task>): void {
    const { tree, offset, template } = arrival.authenticator.header;
    const { payload } = arrival.message;
    const bits = forms.bitsIn(payload.length, template);
    const key = state.trusted.get(tree)!;
    const mismatch = forms.offlineMismatch(payload, key.templates, template);
    if (mismatch) {
      io.verdict(arrival, mismatch, series.verifyWork(bits));
      return;
    }
    const expired = arrival.arrivedAt > fromMs(key.expiresMs - startMs);
    const replayed = tree === state.tree && offset < state.next;
    const { verdict, work = series.verifyWork(bits) } = series.examine({
      core: keys.core,
      arrival,
      message: () => forms.messageOf(payload, template),
      key,
      publicKey: () => key.publicKey ?? series.publicKey(keys, tree),
      refusal: expired ? 'expired' : replayed ? 'replay' : undefined,
    });
    io.verdict(arrival, verdict, work);
    if (verdict !== 'ok') return;

    const follows = tree === state.tree ? offset === state.next : tree === state.tree + 1 && offset === 0;
    if (!follows && !series.calendar.timetable) io.report('gap');
    state.next = offset + series.span(bits);
    if (tree === state.tree) return;
    state.tree = tree;
    for (const old of state.trusted.keys()) if (old < tree) state.trusted.delete(old);
    // Older keys are refused from now on, so messages that still wait for one are abandoned.
    for (const orphan of release(state, (position) => position.tree < tree)) io.abandon(orphan, 'no-root');
  }

  function release(state: State, wanted: (position: ProofPosition) => boolean): Arrival<ProofPosition>[] {
    if (state.held.length === 0) return [];
    const released = state.held.filter(({ authenticator }) => wanted(authenticator.header));
    state.held = state.held.filter(({ authenticator }) => !wanted(authenticator.header));
    return released;
  }

  /** Whether an announcement brings a key that may still be used, or more templates for one. */
  const isNew = (state: State, { tree, templates }: KeyAnnouncement): boolean =>
    tree >= state.tree && templates.length > (state.trusted.get(tree)?.templates.length ?? -1);

  return {
    start: () => ({
      trusted: new Map(firstKeys.map(({ tree, expiresMs, templates }) => [tree, { expiresMs, templates }])),
      checking: new Set(),
      tree: 0,
      next: 0,
      held: [],
    }),
    message(state, arrival, io) {
      const { header } = arrival.authenticator;
      if (header.streamId !== streamId) io.verdict(arrival, 'stream');
      else if (header.tree < state.tree) io.verdict(arrival, 'old-tree');
      else if (canJudge(state, header)) judge(state, arrival, io);
      else if (state.held.push(arrival) > queueLimit) io.abandon(state.held.shift()!, 'no-root');
    },
    control(state, note, io) {
      const version = versionOf(note.header);
      if (!isNew(state, note.header) || state.checking.has(version)) return;
      if (state.checking.size >= queueLimit) return;
      state.checking.add(version);
      io.offline(wire.keyCheckWork, note);
    },
    task(state, note, io) {
      const { tree, expiresMs, templates } = note.header;
      state.checking.delete(versionOf(note.header));
      if (checkOnce(note, wire.checkAnnouncement) !== 'ok') {
        io.report('bad-root');
        return;
      }
      if (!isNew(state, note.header)) return;
      state.trusted.set(tree, {
        expiresMs,
        templates,
        publicKey: note.bytes && wire.announcedKey(note.bytes),
      });
      for (const arrival of release(state, (position) => canJudge(state, position))) {
        if (io.now - arrival.arrivedAt > staleNs) io.abandon(arrival, 'no-root');
        else judge(state, arrival, io);
      }
    },
  };
}
