// The sender uses a key's slots in order. In the background it builds, signs and announces new keys.
import { fromMs, type Ns } from '../../engine/time.ts';
import { MOST_TEMPLATES } from '../coverage/layout.ts';
import type { Context, Message, Sender, SenderIo } from '../protocol.ts';
import {
  newTemplateWatch,
  reviewTemplates,
  TEMPLATE_REVIEW_NS,
  watchMessage,
  type TemplateWatch,
} from '../coverage/template-watch.ts';
import type { WireFormat } from './wire-format.ts';
import type { KeyAnnouncement, AnnouncedKeys, ProofPosition, KeySeries } from './series.ts';

/** If receivers join during the run, the key is announced this often, as SAE J2945/1 repeats a certificate. */
export const REPEAT_NS = fromMs(450);

interface State {
  /** The keys that are ready. The first one is in use. */
  ready: KeyAnnouncement[];
  /** The slot on which the next message starts. */
  offset: number;
  built: number;
  building: boolean;
  /** Whether a timer is set for the opening of the next slot. */
  sleeping: boolean;
  waiting: Message[];
  /** For the short form, `watch` lists the templates needed, and `amending` is set while more are being signed. */
  watch?: TemplateWatch;
  amending: boolean;
  /** If receivers join during the run, this records which key was last announced with a message, and when. */
  repeated?: { tree: number; at: Ns };
  /** Set while it builds the key that it keeps unannounced for its next certificate. */
  preparing?: boolean;
}

type Task =
  | { kind: 'built' | 'expiry' | 'open' | 'review' | 'renew' | 'prepared' }
  | { kind: 'amended'; key: KeyAnnouncement }
  | { kind: 'announce'; key: KeyAnnouncement; left: number };
type AnnouncingIo = SenderIo<ProofPosition, KeyAnnouncement, Task>;

export function announcingSender(
  series: KeySeries,
  wire: WireFormat,
  { announcements, announceGapMs }: AnnouncedKeys,
  { stream, streamId, startMs, queueLimit }: Context,
): Sender<State, ProofPosition, KeyAnnouncement, Task> {
  const { calendar, forms, reserve, slots, overlap = 0 } = series;
  const { layout } = forms;
  const usualSpan = series.span(forms.usualBits);
  const retiresAt = ({ tree, expiresMs }: KeyAnnouncement) => calendar.retiresAt(tree, expiresMs - startMs);

  const hasRoom = ({ offset }: State, span: number) => offset + span + overlap <= slots;

  function retireKey(state: State): void {
    state.ready.shift();
    state.offset = 0;
  }

  function hasKey(state: State, io: AnnouncingIo): boolean {
    while (state.ready.length > 0 && (!hasRoom(state, usualSpan) || io.now >= retiresAt(state.ready[0]!)))
      retireKey(state);
    return state.ready.length > 0;
  }

  /** Skips the slots whose time has passed. If the next slot is not open yet, it sets a timer for it. */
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

  /** Sends the first waiting message, unless it is too long for what is left of the key, which is then retired. */
  function sendFirst(state: State, io: AnnouncingIo): void {
    const key = state.ready[0]!;
    const { payload } = state.waiting[0]!;
    const number = key.templates.indexOf(layout?.split(payload)?.templateHash ?? '');
    const template = number < 0 ? undefined : number;
    const bits = forms.bitsIn(payload.length, template);
    const span = series.span(bits);
    if (!hasRoom(state, span)) {
      retireKey(state);
      return;
    }
    if (
      stream.amongStrangers &&
      (state.repeated?.tree !== key.tree || io.now - state.repeated.at >= REPEAT_NS)
    ) {
      state.repeated = { tree: key.tree, at: io.now };
      io.control(key);
    }
    const position = { streamId, tree: key.tree, offset: state.offset, template, span };
    state.offset += span;
    io.send(state.waiting.shift()!, position, series.signWork(bits));
  }

  /** Adds the wanted templates to the key in use and then to the next, each of which is signed and announced again. */
  function amendKeys(state: State, wanted: string[], io: AnnouncingIo): void {
    const amended = (key: KeyAnnouncement) => ({
      ...key,
      templates: [...new Set([...key.templates, ...wanted])],
    });
    while (state.ready.length > 1 && amended(state.ready[0]!).templates.length > MOST_TEMPLATES)
      retireKey(state);
    const key = state.ready
      .slice(0, 2)
      .map(amended)
      .find(
        ({ templates }, i) =>
          templates.length > state.ready[i]!.templates.length && templates.length <= MOST_TEMPLATES,
      );
    if (!key) return;
    state.amending = true;
    io.offline(wire.keySignWork, { kind: 'amended', key });
  }

  function serve(state: State, io: AnnouncingIo): void {
    while (hasKey(state, io) && state.waiting.length > 0 && slotIsOpen(state, io)) sendFirst(state, io);
    if (state.watch && !state.amending) amendKeys(state, state.watch.wanted, io);
    if (state.building || state.ready.length === reserve) return;
    state.building = true;
    io.offline(wire.setupWork, { kind: 'built' });
  }

  function announce(key: KeyAnnouncement, left: number, io: AnnouncingIo): void {
    io.control(key);
    if (left > 1) io.timer(io.now + fromMs(announceGapMs), { kind: 'announce', key, left: left - 1 });
  }

  function addKey(state: State, io: AnnouncingIo): void {
    const tree = state.built++;
    const expiresMs = startMs + calendar.expiry(tree, io.now, state.ready.length);
    const key = { streamId, tree, expiresMs, templates: state.watch?.wanted ?? [] };
    state.ready.push(key);
    announce(key, announcements, io);
  }

  /** Keys that were announced under the old certificate would link it to the new one, so all of them are retired. */
  function renew(state: State, io: AnnouncingIo): void {
    while (state.ready.length > 0) retireKey(state);
    if (state.preparing || (state.building && reserve === 1)) return;
    addKey(state, io);
    state.preparing = true;
    io.offline(wire.setupWork, { kind: 'prepared' });
  }

  /**
   * Keys with a timetable cannot be brought forward, so they keep their bytes. They are charged as new ones: each is built
   * and announced again.
   */
  function rebuild({ ready }: State, io: AnnouncingIo): void {
    for (const key of ready) io.offline(wire.setupWork, { kind: 'announce', key, left: announcements });
  }

  /** One timer at a time watches for the expiry of the key in use, so that an idle stream stays ready. */
  function watchExpiry(ready: KeyAnnouncement[], io: AnnouncingIo): void {
    io.timer(ready[0] ? retiresAt(ready[0]) : io.now + fromMs(calendar.lifeMs / 2), { kind: 'expiry' });
  }

  return {
    start(io) {
      const ready = wire.firstKeys();
      watchExpiry(ready, io);
      if (layout) io.timer(io.now + TEMPLATE_REVIEW_NS, { kind: 'review' });
      const idle = { building: false, amending: false, sleeping: false };
      return {
        ready,
        offset: 0,
        built: reserve,
        waiting: [],
        watch: layout && newTemplateWatch(layout),
        ...idle,
      };
    },
    message(state, message, io) {
      if (layout) watchMessage(layout, state.watch!, message.payload, io.now);
      if (state.waiting.length < queueLimit) state.waiting.push(message);
      else io.drop(message, 'reserve-dry');
      serve(state, io);
      if (state.waiting.length > 0) io.report('reserve-dry');
    },
    task(state, task, io) {
      if (task.kind === 'announce') announce(task.key, task.left, io);
      if (task.kind === 'open') state.sleeping = false;
      if (task.kind === 'review') {
        reviewTemplates(layout!, state.watch!, io.now);
        io.timer(io.now + TEMPLATE_REVIEW_NS, task);
      }
      if (task.kind === 'amended') {
        state.amending = false;
        state.ready = state.ready.map((key) => (key.tree === task.key.tree ? task.key : key));
        if (state.ready.includes(task.key)) announce(task.key, announcements, io);
      }
      if (task.kind === 'built') {
        state.building = false;
        addKey(state, io);
      }
      if (task.kind === 'renew') (calendar.timetable ? rebuild : renew)(state, io);
      if (task.kind === 'prepared') state.preparing = false;
      serve(state, io);
      if (task.kind === 'expiry') watchExpiry(state.ready, io);
    },
    renewal: { kind: 'renew' },
    reserve: ({ ready, offset, built }) => ({
      capacity: reserve * slots,
      left: ready.length * slots - offset,
      spent: (built - ready.length) * slots + offset,
      refill: { units: slots, work: wire.setupWork },
    }),
  };
}
