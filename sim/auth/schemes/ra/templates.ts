// The signer makes a table entry for each template offline, before a message needs it. Receivers need no announcement:
// they hash the template of the message that they received, as they hash every other field.
import type { Layout } from '../../coverage/layout.ts';
import type { Protocol, Sender, SenderIo, Stream } from '../../protocol.ts';
import {
  newTemplateWatch,
  reviewTemplates,
  TEMPLATE_REVIEW_NS,
  watchMessage,
  type TemplateWatch,
} from '../../coverage/template-watch.ts';
import { fdhHashing, hashing, operation, rsaPrivate, type Work } from '../../work.ts';
import { DIGEST_BYTES } from '../hashing/values.ts';
import { TEMPLATES_KEPT, type Fields, type WorkByForm } from './fields.ts';
import type { Preamble } from './preamble.ts';

interface State<Inner> {
  inner: Inner;
  /** The hashes of the templates that have an entry, the most recently needed last. */
  ready: Set<string>;
  isPreparing: boolean;
  watch: TemplateWatch;
}

type Task<Inner> = { kind: 'inner'; task: Inner } | { kind: 'review' } | { kind: 'prepared'; hash: string };

interface Design {
  fields: Fields;
  stream: Stream;
  modulusBits: number;
  sign: WorkByForm;
  verify: WorkByForm;
}

/** Adds the short form to a sender that knows only the long form, and lists the operations of both forms. */
export function inBothForms<Header extends Preamble>(
  long: Sender<unknown, Header, never, unknown>,
  { fields: { layout }, stream: { maxPayloadBytes }, modulusBits, sign, verify }: Design,
  offline: Work[] = [],
): Pick<Protocol<Header, never>, 'sender' | 'operations'> {
  const [signLong, verifyLong] = [sign(false, maxPayloadBytes), verify(false, maxPayloadBytes)];
  if (!layout)
    return { sender: long, operations: { sender: [signLong, ...offline], receiver: [verifyLong] } };
  const templateWork = operation('template.sign', {}, [
    hashing(maxPayloadBytes),
    ...fdhHashing(1, 3 + DIGEST_BYTES, modulusBits),
    rsaPrivate(modulusBits),
  ]);
  return {
    sender: withTemplates(long, layout, templateWork, sign),
    operations: {
      sender: [sign(true, maxPayloadBytes), ...offline, templateWork, signLong],
      receiver: [verify(true, maxPayloadBytes), verifyLong],
    },
  };
}

/** Wraps a sender, so that a message takes the short form if its template has a table entry. */
function withTemplates<Inner, Header extends Preamble, InnerTask>(
  inner: Sender<Inner, Header, never, InnerTask>,
  layout: Layout,
  templateWork: Work,
  sign: WorkByForm,
): Sender<State<Inner>, Header, never, Task<InnerTask>> {
  type Io = SenderIo<Header, never, Task<InnerTask>>;

  const innerIo = (ready: Set<string>, io: Io): SenderIo<Header, never, InnerTask> => ({
    get now() {
      return io.now;
    },
    spend: (work) => io.spend(work),
    offline: (work, task) => io.offline(work, { kind: 'inner', task }),
    timer: (at, task) => io.timer(at, { kind: 'inner', task }),
    report: (notice) => io.report(notice),
    control: (note) => io.control(note),
    drop: (message, cause) => io.drop(message, cause),
    send(message, header) {
      const split = layout.split(message.payload);
      const short = split !== undefined && ready.has(split.templateHash);
      io.send(message, { ...header, short }, sign(short, message.payload.length));
    },
  });

  function prepareNext(state: State<Inner>, io: Io): void {
    const { wanted } = state.watch;
    for (const hash of wanted) if (state.ready.delete(hash)) state.ready.add(hash);
    const hash = wanted.find((one) => !state.ready.has(one));
    if (hash === undefined || state.isPreparing) return;
    state.isPreparing = true;
    io.offline(templateWork, { kind: 'prepared', hash });
  }

  return {
    start(io) {
      const watch = newTemplateWatch(layout);
      const ready = new Set(watch.wanted);
      io.timer(io.now + TEMPLATE_REVIEW_NS, { kind: 'review' });
      return { inner: inner.start(innerIo(ready, io)), ready, isPreparing: false, watch };
    },
    message(state, message, io) {
      inner.message(state.inner, message, innerIo(state.ready, io));
      watchMessage(layout, state.watch, message.payload, io.now);
      prepareNext(state, io);
    },
    task(state, task, io) {
      if (task.kind === 'inner') return inner.task?.(state.inner, task.task, innerIo(state.ready, io));
      if (task.kind === 'review') {
        reviewTemplates(layout, state.watch, io.now);
        io.timer(io.now + TEMPLATE_REVIEW_NS, task);
      } else {
        state.isPreparing = false;
        state.ready.add(task.hash);
        const [oldest] = state.ready;
        if (state.ready.size > TEMPLATES_KEPT) state.ready.delete(oldest!);
      }
      prepareNext(state, io);
    },
    reserve: inner.reserve && ((state) => inner.reserve!(state.inner)),
  };
}
