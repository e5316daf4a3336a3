import { fromS } from '../../engine/time.ts';
import { MOVEMENT_LIMITS } from './limits.ts';
import type { Coordinates } from './projection.ts';
import type { AddWaypoint, MovementRecord } from './records.ts';

/** An order's detail is the speed of a setdest, or one of these for a timed `set`. */
export const JUMP_X = -1;
export const JUMP_Y = -2;

/**
 * Follows one node's orders, given in time order. It heads straight for each destination and stops there;
 * a later order takes over from wherever it has got to.
 */
export function followOrders(start: Coordinates, orders: Iterable<MovementRecord>, add: AddWaypoint): void {
  let here = { timeS: 0, ...start };
  let trip: (Coordinates & { timeS: number }) | undefined;

  function reach(timeS: number, x: number, y: number): void {
    if (timeS === here.timeS && x === here.x && y === here.y) return;
    here = { timeS, x, y };
    add(fromS(timeS), x, y, true);
  }

  /** Ends the trip in hand at its destination, or at `timeS` if that comes first. */
  function stopBy(timeS: number): void {
    if (!trip) return;
    if (trip.timeS <= timeS) {
      reach(trip.timeS, trip.x, trip.y);
    } else {
      const share = (timeS - here.timeS) / (trip.timeS - here.timeS);
      reach(timeS, here.x + (trip.x - here.x) * share, here.y + (trip.y - here.y) * share);
    }
    trip = undefined;
  }

  add(0, start.x, start.y, true);
  for (const { timeS, x, y, detail } of orders) {
    stopBy(timeS);
    reach(timeS, here.x, here.y);
    if (detail === JUMP_X) reach(timeS, x, here.y);
    else if (detail === JUMP_Y) reach(timeS, here.x, y);
    else if (detail > 0) {
      const [dx, dy] = [x - here.x, y - here.y];
      trip = { timeS: timeS + Math.sqrt(dx * dx + dy * dy) / detail, x, y };
    }
  }
  // A random speed near zero can make a trip last for years.
  stopBy(MOVEMENT_LIMITS.durationS);
}
