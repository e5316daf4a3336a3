// What each node is doing at the playhead, read from the marks.
import { isInjected } from '../../../../sim/auth/protocol.ts';
import { duration } from '../../../../sim/base/wording.ts';
import { isVerified } from '../../../../sim/engine/delivery.ts';
import type { Ns } from '../../../../sim/engine/time.ts';
import type { TracedMessage, TraceEvent } from '../../../../sim/run/trace-events.ts';
import type { Moment } from './world-view.ts';

export interface NodeStatus {
  /** Longest first. */
  wordings: string[];
  tone: 'ink' | 'good' | 'bad';
  about: TracedMessage;
  /** Of the work in hand. */
  progress?: number;
}

function deliveryStatus({ delivery, about }: TraceEvent & { type: 'delivery' }): NodeStatus {
  const { outcome, settledAt, createdAt } = delivery;
  const took = duration((settledAt - createdAt) / 1e3);
  if (about.attack && isVerified(outcome)) return { wordings: ['✕ deceived', '✕'], tone: 'bad', about };
  if (about.attack) return { wordings: ['✓ attack refused', '✓ refused', '✓'], tone: 'good', about };
  if (outcome === 'onTime') return { wordings: [`✓ ${took}`, '✓'], tone: 'good', about };
  return {
    wordings: [...(outcome === 'late' ? [`✕ late, ${took}`] : []), `✕ ${outcome}`, '✕'],
    tone: 'bad',
    about,
  };
}

type Telling = Extract<TraceEvent, { type: 'delivery' | 'work' | 'hop' | 'air' }>;

function statusOf(mark: Telling, time: Ns): NodeStatus {
  if (mark.type === 'delivery') return deliveryStatus(mark);
  if (mark.type !== 'work')
    return { wordings: [`sent ${mark.about!.title}`, 'sent'], tone: 'ink', about: mark.about! };
  const wordings = [mark.phase === 'sign' ? 'signing…' : 'verifying…', '…'];
  return {
    wordings,
    tone: 'ink',
    about: mark.about,
    progress: (time - mark.from) / (mark.until - mark.from),
  };
}

/** By node. Work in hand wins over what has just finished. */
export function statuses({ marks, time, lingerNs }: Moment): Map<number, NodeStatus> {
  const recent = new Map<number, Telling>();
  const working = new Map<number, Telling>();
  for (const mark of marks) {
    if (mark.from > time) break;
    if (time > mark.until + 2 * lingerNs) continue;
    if (mark.type === 'delivery') recent.set(mark.delivery.receiver, mark);
    else if (mark.type === 'work' && time < mark.until) working.set(mark.node, mark);
    else if ((mark.type === 'hop' || mark.type === 'air') && mark.about && !isInjected(mark.about))
      recent.set(mark.node, mark);
  }
  return new Map([...recent, ...working].map(([node, mark]) => [node, statusOf(mark, time)]));
}
