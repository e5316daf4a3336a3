// A scenario's timed interventions, as events on a lane's clock.
import type { Scheduler } from '../engine/clock.ts';
import { fromS } from '../engine/time.ts';

export interface InterventionEvent {
  type: 'intervention';
  /** Its place in the scenario's list. */
  index: number;
}

export function scheduleInterventions(
  clock: Scheduler<InterventionEvent>,
  { interventions }: { interventions: { atS: number }[] },
): void {
  interventions.forEach(({ atS }, index) => clock.at(fromS(atS), { type: 'intervention', index }));
}
