// Spends leaves in order, and builds, signs and announces new trees in the background.
import { fromMs } from '../../../engine/time.ts';
import type { Context, Message, Sender, SenderIo } from '../../protocol.ts';
import type { Announcement, Forest, Params, Place } from './forest.ts';

/** A tree is put aside this share of a life before it expires, so that its last proofs arrive in time. */
const EXPIRY_MARGIN = 0.1;

interface State {
  /** The first is in use. */
  ready: Announcement[];
  /** The leaf of the last closing BREAK, which also opens the next message. */
  offset: number;
  built: number;
  building: boolean;
  waiting: Message[];
}

type Task = { kind: 'built' } | { kind: 'expiry' } | { kind: 'announce'; tree: Announcement; left: number };
type LomosIo = SenderIo<Place, Announcement, Task>;

export function lomosSender(
  forest: Forest,
  { trees, announcements, announceGapMs }: Params,
  { streamId, startMs, queueLimit }: Context,
): Sender<State, Place, Announcement, Task> {
  const retiresAt = ({ expiresMs }: Announcement) =>
    fromMs(expiresMs - startMs - EXPIRY_MARGIN * forest.lifeMs);

  function hasTree(state: State, io: LomosIo): boolean {
    const spent = () => state.offset + forest.mostSymbols + 2 > forest.leaves;
    while (state.ready.length > 0 && (spent() || io.now >= retiresAt(state.ready[0]!))) {
      state.ready.shift();
      state.offset = 0;
    }
    return state.ready.length > 0;
  }

  function serve(state: State, io: LomosIo): void {
    while (hasTree(state, io) && state.waiting.length > 0) {
      const message = state.waiting.shift()!;
      const symbols = forest.symbolsIn(message.payload.length);
      const place = { streamId, tree: state.ready[0]!.tree, offset: state.offset, symbols };
      state.offset += symbols + 1;
      io.send(message, place, forest.signWork(message.payload.length));
    }
    if (state.building || state.ready.length === trees) return;
    state.building = true;
    io.offline(forest.setupWork, { kind: 'built' });
  }

  function announce(tree: Announcement, left: number, io: LomosIo): void {
    io.control(tree);
    if (left > 1) io.timer(io.now + fromMs(announceGapMs), { kind: 'announce', tree, left: left - 1 });
  }

  /** One timer at a time watches for the expiry of the tree in use, so that an idle stream stays ready. */
  function watchExpiry(ready: Announcement[], io: LomosIo): void {
    io.timer(ready[0] ? retiresAt(ready[0]) : io.now + fromMs(forest.lifeMs / 2), { kind: 'expiry' });
  }

  return {
    start(io) {
      const ready = forest.firstTrees();
      watchExpiry(ready, io);
      return { ready, offset: 0, built: trees, building: false, waiting: [] };
    },
    message(state, message, io) {
      if (!hasTree(state, io)) io.report('reserve-dry');
      if (state.waiting.length < queueLimit) state.waiting.push(message);
      else io.drop(message, 'reserve-dry');
      serve(state, io);
    },
    task(state, task, io) {
      if (task.kind === 'announce') announce(task.tree, task.left, io);
      if (task.kind === 'built') {
        const expiresMs = startMs + Math.floor(io.now / 1e6) + (state.ready.length + 1) * forest.lifeMs;
        const tree = { streamId, tree: state.built++, expiresMs };
        state.building = false;
        state.ready.push(tree);
        announce(tree, announcements, io);
      }
      serve(state, io);
      if (task.kind === 'expiry') watchExpiry(state.ready, io);
    },
    reserve: ({ ready, offset }) => (ready.length - offset / forest.leaves) / trees,
  };
}
