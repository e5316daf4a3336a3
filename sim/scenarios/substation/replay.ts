// What captures and tables of messages have in common: their messages go out at the times that they give.
import { LONGEST_RUN_S, trafficEnd } from '../common-params.ts';
import type { Substation } from './params.ts';

type Recorded = { messages: { atNs: number }[] }[];

/** The parameters that have no effect on a recording, and those that have none until it is tripped. */
export const RECORDED_KEYS = ['bays', 'goose', 'faultsPerS', 'mergingUnits', 'samplesPerS'];
export const FAULT_KEYS = ['faultMs', 'burstMs', 'heartbeatMs'];

const lastNs = (streams: Recorded) =>
  streams.reduce((last, { messages }) => Math.max(last, messages.at(-1)!.atNs), 0);

/** The duration that holds every message, as far as a run can. */
export const spanOf = (streams: Recorded): number =>
  Math.min(LONGEST_RUN_S, Math.floor(lastNs(streams) / 1e6 + 1) / 1000);

export const cutShortNotes = (scenario: Substation, streams: Recorded, what: string): string[] =>
  lastNs(streams) >= trafficEnd(scenario)
    ? [`Only the first ${trafficEnd(scenario) / 1e9} s of the ${what} are replayed.`]
    : [];
