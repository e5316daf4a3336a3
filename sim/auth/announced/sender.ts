// Spends slots in order, and builds, signs and announces new keys in the background.
import { fromMs } from '../../engine/time.ts';
import type { Context, Message, Sender, SenderIo } from '../protocol.ts';
import type { Link } from './link.ts';
import type { Announcement, Announcing, Place, Series } from './series.ts';

interface State {
  /** The first is in use. */
  ready: Announcement[];
  /** The slot on which the next message starts. */
  offset: number;
  built: number;
  building: boolean;
  /** Whether a timer is set for the opening of the next slot. */
  sleeping: boolean;
  waiting: Message[];
}

type Task = { kind: 'built' | 'expiry' | 'open' } | { kind: 'announce'; key: Announcement; left: number };
type AnnouncingIo = SenderIo<Place, Announcement, Task>;

export function announcingSender(
  series: Series,
  link: Link,
  { announcements, announceGapMs }: Announcing,
  { streamId, startMs, queueLimit }: Context,
): Sender<State, Place, Announcement, Task> {
  const { calendar, reserve, slots } = series;
  const retiresAt = ({ tree, expiresMs }: Announcement) => calendar.retiresAt(tree, expiresMs - startMs);

  function hasKey(state: State, io: AnnouncingIo): boolean {
    const spent = () => state.offset + link.neededSlots > slots;
    while (state.ready.length > 0 && (spent() || io.now >= retiresAt(state.ready[0]!))) {
      state.ready.shift();
      state.offset = 0;
    }
    return state.ready.length > 0;
  }

  /** Passes over the slots whose time has gone, and sleeps if that of the next has not come. */
  function slotIsOpen(state: State, io: AnnouncingIo): boolean {
    const { timetable } = calendar;
    if (!timetable) return true;
    const { tree } = state.ready[0]!;
    state.offset = Math.max(state.offset, timetable.firstSlot(tree, io.now));
    const opensAt = timetable.opensAt(tree, state.offset);
    if (opensAt <= io.now) return true;
    if (!state.sleeping) io.timer(opensAt, { kind: 'open' });
    state.sleeping = true;
    return false;
  }

  function serve(state: State, io: AnnouncingIo): void {
    while (hasKey(state, io) && state.waiting.length > 0 && slotIsOpen(state, io)) {
      const message = state.waiting.shift()!;
      const span = series.span(message.payload.length);
      const place = { streamId, tree: state.ready[0]!.tree, offset: state.offset, span };
      state.offset += span;
      io.send(message, place, series.signWork(message.payload.length));
    }
    if (state.building || state.ready.length === reserve) return;
    state.building = true;
    io.offline(link.setupWork, { kind: 'built' });
  }

  function announce(key: Announcement, left: number, io: AnnouncingIo): void {
    io.control(key);
    if (left > 1) io.timer(io.now + fromMs(announceGapMs), { kind: 'announce', key, left: left - 1 });
  }

  /** One timer at a time watches for the expiry of the key in use, so that an idle stream stays ready. */
  function watchExpiry(ready: Announcement[], io: AnnouncingIo): void {
    io.timer(ready[0] ? retiresAt(ready[0]) : io.now + fromMs(calendar.lifeMs / 2), { kind: 'expiry' });
  }

  return {
    start(io) {
      const ready = link.firstKeys();
      watchExpiry(ready, io);
      return { ready, offset: 0, built: reserve, building: false, sleeping: false, waiting: [] };
    },
    message(state, message, io) {
      if (!hasKey(state, io) || !slotIsOpen(state, io)) io.report('reserve-dry');
      if (state.waiting.length < queueLimit) state.waiting.push(message);
      else io.drop(message, 'reserve-dry');
      serve(state, io);
    },
    task(state, task, io) {
      if (task.kind === 'announce') announce(task.key, task.left, io);
      if (task.kind === 'open') state.sleeping = false;
      if (task.kind === 'built') {
        const tree = state.built++;
        const expiresMs = startMs + calendar.expiry(tree, io.now, state.ready.length);
        const key = { streamId, tree, expiresMs };
        state.building = false;
        state.ready.push(key);
        announce(key, announcements, io);
      }
      serve(state, io);
      if (task.kind === 'expiry') watchExpiry(state.ready, io);
    },
    reserve: ({ ready, offset, built }) => ({
      capacity: reserve * slots,
      left: ready.length * slots - offset,
      spent: (built - ready.length) * slots + offset,
      refill: { units: slots, work: link.setupWork },
    }),
  };
}
