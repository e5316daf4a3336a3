// Checks announcements in the background and proofs online, and holds a message until its key is trusted.
import { fromMs } from '../../engine/time.ts';
import {
  checkOnce,
  type Arrival,
  type Context,
  type Receiver,
  type ReceiverIo,
  type Sealed,
} from '../protocol.ts';
import type { Link } from './link.ts';
import type { Announcement, Place, Series, Trusted } from './series.ts';

interface State {
  trusted: Map<number, Trusted>;
  checking: Set<number>;
  /** The key of the last accepted message, and the slot on which the next one should start. */
  tree: number;
  next: number;
  held: Arrival<Place>[];
}

/** An announcement whose signature has been paid for. */
type Task = Sealed<Announcement>;

export function announcedReceiver(
  series: Series,
  link: Link,
  { keys, streamId, startMs, queueLimit }: Context,
): Receiver<State, Place, Announcement, Task> {
  const firstKeys = link.firstKeys();

  function judge(state: State, arrival: Arrival<Place>, io: ReceiverIo<Task>): void {
    const { tree, offset } = arrival.authenticator.header;
    const { length } = arrival.message.payload;
    const key = state.trusted.get(tree)!;
    const expired = arrival.arrivedAt > fromMs(key.expiresMs - startMs);
    const replayed = tree === state.tree && offset < state.next;
    const { verdict, work = series.verifyWork(length) } = series.examine({
      core: keys.core,
      arrival,
      key,
      publicKey: () => key.publicKey ?? series.publicKey(keys, tree),
      refusal: expired ? 'expired' : replayed ? 'replay' : undefined,
    });
    io.verdict(arrival, verdict, work);
    if (verdict !== 'ok') return;

    const follows = tree === state.tree ? offset === state.next : tree === state.tree + 1 && offset === 0;
    if (!follows && !series.calendar.timetable) io.report('gap');
    state.next = offset + series.span(length);
    if (tree === state.tree) return;
    state.tree = tree;
    for (const old of state.trusted.keys()) if (old < tree) state.trusted.delete(old);
    // Older keys are refused from now on, so whatever still waits for one waits in vain.
    for (const stranded of release(state, (waitsFor) => waitsFor < tree)) io.abandon(stranded, 'no-root');
  }

  function release(state: State, wanted: (tree: number) => boolean): Arrival<Place>[] {
    if (state.held.length === 0) return [];
    const released = state.held.filter(({ authenticator }) => wanted(authenticator.header.tree));
    state.held = state.held.filter(({ authenticator }) => !wanted(authenticator.header.tree));
    return released;
  }

  return {
    start: () => ({
      trusted: new Map(firstKeys.map(({ tree, expiresMs }) => [tree, { expiresMs }])),
      checking: new Set(),
      tree: 0,
      next: 0,
      held: [],
    }),
    message(state, arrival, io) {
      const { header } = arrival.authenticator;
      if (header.streamId !== streamId) io.verdict(arrival, 'stream');
      else if (header.tree < state.tree) io.verdict(arrival, 'old-tree');
      else if (state.trusted.has(header.tree)) judge(state, arrival, io);
      else if (state.held.push(arrival) > queueLimit) io.abandon(state.held.shift()!, 'no-root');
    },
    control(state, note, io) {
      const { tree } = note.header;
      if (tree < state.tree || state.trusted.has(tree) || state.checking.has(tree)) return;
      if (state.checking.size >= queueLimit) return;
      state.checking.add(tree);
      io.offline(link.keyCheckWork, note);
    },
    task(state, note, io) {
      const { tree, expiresMs } = note.header;
      state.checking.delete(tree);
      if (checkOnce(note, link.checkAnnouncement) !== 'ok') io.report('bad-root');
      else if (tree >= state.tree) {
        state.trusted.set(tree, { expiresMs, publicKey: note.bytes && link.announcedKey(note.bytes) });
        for (const arrival of release(state, (waitsFor) => waitsFor === tree)) judge(state, arrival, io);
      }
    },
  };
}
