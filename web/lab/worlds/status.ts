// What each node is doing at the playhead, read from the marks.
import { isInjected } from '../../../sim/auth/protocol.ts';
import { isVerified } from '../../../sim/engine/delivery.ts';
import type { About, Mark } from '../../../sim/scenarios/marks.ts';
import { duration } from '../../../sim/scenarios/wording.ts';
import type { Moment } from './world-view.ts';

export interface Status {
  /** Longest first. */
  wordings: string[];
  tone: 'ink' | 'good' | 'bad';
  about: About;
  /** Of the work in hand. */
  progress?: number;
}

function deliveryStatus({ delivery, about }: Mark & { type: 'delivery' }): Status {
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

/** By node. Work in hand wins over what has just finished. */
export function statuses({ marks, time, lingerNs }: Moment): Map<number, Status> {
  const recent = new Map<number, Status>();
  const working = new Map<number, Status>();
  for (const mark of marks) {
    if (mark.from > time) break;
    if (time > mark.until + 2 * lingerNs) continue;
    if (mark.type === 'delivery') recent.set(mark.delivery.receiver, deliveryStatus(mark));
    else if (mark.type === 'work' && time < mark.until) {
      const wordings = [mark.phase === 'sign' ? 'signing…' : 'verifying…', '…'];
      const progress = (time - mark.from) / (mark.until - mark.from);
      working.set(mark.node, { wordings, tone: 'ink', about: mark.about, progress });
    } else if ((mark.type === 'hop' || mark.type === 'air') && mark.about && !isInjected(mark.about)) {
      recent.set(mark.node, {
        wordings: [`sent ${mark.about.title}`, 'sent'],
        tone: 'ink',
        about: mark.about,
      });
    }
  }
  return new Map([...recent, ...working]);
}

/** The places where a flag is on at the playhead. */
export function flagged({ marks, time }: Moment, flag: string): Set<number> {
  const places = new Set<number>();
  for (const mark of marks) {
    if (mark.from > time) break;
    if (mark.type !== 'flag' || mark.flag !== flag) continue;
    if (mark.on) places.add(mark.place);
    else places.delete(mark.place);
  }
  return places;
}
