// Checks roots in the background and proofs online, and holds a message until its root is trusted.
import { fromMs } from '../../../engine/time.ts';
import type { Bytes } from '../../bytes.ts';
import {
  checkOnce,
  type Arrival,
  type Context,
  type Receiver,
  type ReceiverIo,
  type Sealed,
} from '../../protocol.ts';
import type { Announcement, Forest, Place } from './forest.ts';

interface State {
  roots: Map<number, { expiresMs: number; root?: Bytes }>;
  checking: Set<number>;
  /** The tree of the last accepted message, and the leaf of its closing BREAK. */
  tree: number;
  closing: number;
  held: Arrival<Place>[];
}

/** An announcement whose signature has been paid for. */
type Task = Sealed<Announcement>;

export function lomosReceiver(
  forest: Forest,
  { streamId, startMs, queueLimit }: Context,
): Receiver<State, Place, Announcement, Task> {
  function judge(state: State, arrival: Arrival<Place>, io: ReceiverIo<Task>): void {
    const { tree, offset } = arrival.authenticator.header;
    const { payload } = arrival.message;
    const { root, expiresMs } = state.roots.get(tree)!;
    let verdict = checkOnce(arrival.authenticator, (bytes) => forest.checkProof(tree, root, payload, bytes));
    if (verdict === 'ok' && arrival.arrivedAt > fromMs(expiresMs - startMs)) verdict = 'expired';
    if (verdict === 'ok' && tree === state.tree && offset < state.closing) verdict = 'replay';
    io.verdict(arrival, verdict, forest.verifyWork(payload.length));
    if (verdict !== 'ok') return;

    const follows = tree === state.tree ? offset === state.closing : tree === state.tree + 1 && offset === 0;
    if (!follows) io.report('gap');
    state.closing = offset + forest.symbolsIn(payload.length) + 1;
    if (tree === state.tree) return;
    state.tree = tree;
    for (const old of state.roots.keys()) if (old < tree) state.roots.delete(old);
    // Older trees are refused from now on, so whatever still waits for one waits in vain.
    for (const stranded of release(state, (waitsFor) => waitsFor < tree)) io.abandon(stranded, 'no-root');
  }

  function release(state: State, wanted: (tree: number) => boolean): Arrival<Place>[] {
    const released = state.held.filter(({ authenticator }) => wanted(authenticator.header.tree));
    state.held = state.held.filter(({ authenticator }) => !wanted(authenticator.header.tree));
    return released;
  }

  return {
    start: () => ({
      roots: new Map(forest.firstTrees().map(({ tree, expiresMs }) => [tree, { expiresMs }])),
      checking: new Set(),
      tree: 0,
      closing: 0,
      held: [],
    }),
    message(state, arrival, io) {
      const { header } = arrival.authenticator;
      if (header.streamId !== streamId) io.verdict(arrival, 'stream');
      else if (header.tree < state.tree) io.verdict(arrival, 'old-tree');
      else if (state.roots.has(header.tree)) judge(state, arrival, io);
      else if (state.held.push(arrival) > queueLimit) io.abandon(state.held.shift()!, 'no-root');
    },
    control(state, note, io) {
      const { tree } = note.header;
      if (tree < state.tree || state.roots.has(tree) || state.checking.has(tree)) return;
      if (state.checking.size >= queueLimit) return;
      state.checking.add(tree);
      io.offline(forest.rootCheckWork, note);
    },
    task(state, note, io) {
      const { tree, expiresMs } = note.header;
      state.checking.delete(tree);
      if (checkOnce(note, forest.checkAnnouncement) !== 'ok') io.report('bad-root');
      else if (tree >= state.tree) {
        state.roots.set(tree, { expiresMs, root: note.bytes && forest.announcedRoot(note.bytes) });
        for (const arrival of release(state, (waitsFor) => waitsFor === tree)) judge(state, arrival, io);
      }
    },
  };
}
