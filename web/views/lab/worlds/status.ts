// What each node is doing at the playhead, according to the trace's events.
import { isInjected } from '../../../../sim/auth/protocol.ts';
import { duration } from '../../../../sim/base/wording.ts';
import { isVerified } from '../../../../sim/engine/delivery.ts';
import type { Ns } from '../../../../sim/engine/time.ts';
import type { TracedMessage, TraceEvent } from '../../../../sim/run/trace-events.ts';
import type { Moment } from './world-view.ts';

export interface NodeStatus {
  /** Alternative wordings, with the longest first. */
  wordings: string[];
  tone: 'ink' | 'good' | 'bad';
  about: TracedMessage;
  /** The share of the current job that is done. */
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

type StatusEvent = Extract<TraceEvent, { type: 'delivery' | 'work' | 'hop' | 'air' }>;

function statusOf(event: StatusEvent, time: Ns): NodeStatus {
  if (event.type === 'delivery') return deliveryStatus(event);
  if (event.type !== 'work')
    return { wordings: [`sent ${event.about!.title}`, 'sent'], tone: 'ink', about: event.about! };
  const wordings = [event.phase === 'sign' ? 'signing…' : 'verifying…', '…'];
  return {
    wordings,
    tone: 'ink',
    about: event.about,
    progress: (time - event.from) / (event.until - event.from),
  };
}

/** Returns the statuses by node. A job in progress takes precedence over one that has just finished. */
export function statuses({ events, time, lingerNs }: Moment): Map<number, NodeStatus> {
  const finished = new Map<number, StatusEvent>();
  const working = new Map<number, StatusEvent>();
  for (const event of events) {
    if (event.from > time) break;
    if (time > event.until + 2 * lingerNs) continue;
    if (event.type === 'delivery') finished.set(event.delivery.receiver, event);
    else if (event.type === 'work' && time < event.until) working.set(event.node, event);
    else if ((event.type === 'hop' || event.type === 'air') && event.about && !isInjected(event.about))
      finished.set(event.node, event);
  }
  return new Map([...finished, ...working].map(([node, event]) => [node, statusOf(event, time)]));
}
