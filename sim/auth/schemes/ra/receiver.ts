import type { Ns } from '../../../engine/time.ts';
import type { Bytes } from '../../../base/bytes.ts';
import { checkOnce, type Receiver, type VerifyStatus } from '../../protocol.ts';
import type { Fields, WorkByForm } from './fields.ts';
import { LAST_MS, type Preamble } from './preamble.ts';

interface Design<Header> {
  freshnessMs: number;
  msAt: (now: Ns) => number;
  fields: Fields;
  work: WorkByForm;
  check: (header: Header, payload: Bytes, authenticator: Bytes) => VerifyStatus;
  /** Returns a name that a message shares with its replay, but with no other genuine message. */
  identity: (header: Header, payload: Bytes) => string;
}

/** Refuses old and repeated messages. Its state maps each message in the window to its time, oldest first. */
export const freshReceiver = <Header extends Preamble>({
  freshnessMs,
  msAt,
  fields,
  work,
  check,
  identity,
}: Design<Header>): Receiver<Map<string, number>, Header> => ({
  start: () => new Map(),
  message(seen, arrival, io) {
    const { header } = arrival.authenticator;
    const { payload } = arrival.message;
    const nowMs = msAt(arrival.arrivedAt);
    for (const [old, timeMs] of seen) {
      if (nowMs - timeMs <= freshnessMs) break;
      seen.delete(old);
    }
    const spent = work(header.short, payload.length);
    const refusal = fields.refusal(payload, header.short);
    if (refusal) {
      io.verdict(arrival, refusal, spent);
      return;
    }
    const name = identity(header, payload);
    let verdict = checkOnce(arrival.authenticator, (bytes) =>
      header.timeMs > LAST_MS ? 'range' : check(header, payload, bytes),
    );
    if (verdict === 'ok' && Math.abs(nowMs - header.timeMs) > freshnessMs) verdict = 'stale';
    if (verdict === 'ok' && seen.has(name)) verdict = 'replay';
    if (verdict === 'ok') seen.set(name, header.timeMs);
    io.verdict(arrival, verdict, spent);
  },
});
