import type { Ns } from '../../../engine/time.ts';
import { ACTIVE_ROUTE_TIMEOUT, DELETE_PERIOD } from './constants.ts';

export interface AodvRoute {
  nextHop: number;
  hops: number;
  /** The destination's sequence number, or UNKNOWN_SEQUENCE. */
  sequence: number;
  /** It carries data until this time, and is remembered for DELETE_PERIOD more. No timer is needed. */
  expires: Ns;
  /** Neighbours that may be using it, and must be told if it breaks. */
  precursors: number[];
}

/** Routes by destination, so the table holds at most one entry for each node. */
export type RouteTable = Map<number, AodvRoute>;

export function activeRoute(table: RouteTable, destination: number, now: Ns): AodvRoute | undefined {
  const route = table.get(destination);
  return route && now < route.expires ? route : undefined;
}

/** An active route, or one whose length and sequence number are still remembered. */
export function knownRoute(table: RouteTable, destination: number, now: Ns): AodvRoute | undefined {
  const route = table.get(destination);
  return route && now < route.expires + DELETE_PERIOD ? route : undefined;
}

/** Keeps a route alive because it is in use, if it is active. */
export function refreshRoute(table: RouteTable, destination: number, now: Ns): AodvRoute | undefined {
  const route = activeRoute(table, destination, now);
  if (route) route.expires = Math.max(route.expires, now + ACTIVE_ROUTE_TIMEOUT);
  return route;
}

export function addPrecursor(route: AodvRoute | undefined, neighbour: number): void {
  if (route && !route.precursors.includes(neighbour)) route.precursors.push(neighbour);
}
