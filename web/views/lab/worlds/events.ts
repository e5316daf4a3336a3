// Picks the trace's events that matter at the playhead.
import type { TraceEvent } from '../../../../sim/run/trace-events.ts';
import type { Moment } from './world-view.ts';

export type EventOf<Type extends TraceEvent['type']> = Extract<TraceEvent, { type: Type }>;

/** The events of one type that have begun by the playhead. */
export const begun = <Type extends TraceEvent['type']>(
  { events, time }: Pick<Moment, 'events' | 'time'>,
  type: Type,
) => events.filter((event): event is EventOf<Type> => event.type === type && event.from <= time);

/** The attacks, or their effects, that began shortly before the playhead. */
export const recent = <Type extends 'attack' | 'effect'>(moment: Moment, type: Type) =>
  begun(moment, type).filter(({ from }: TraceEvent) => moment.time < from + 2 * moment.lingerNs);

/** The places where a flag is on at the playhead. */
export function flagged(moment: Moment, flag: string): Set<number> {
  const changes = begun(moment, 'flag').filter((event) => event.flag === flag);
  const latest = new Map(changes.map(({ place, on }) => [place, on]));
  return new Set([...latest.keys()].filter((place) => latest.get(place)));
}
