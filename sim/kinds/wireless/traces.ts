// Turns a movement file into a scenario's movement.
import { InputError, under } from '../../base/input-error.ts';
import { number } from '../../base/wording.ts';
import { fromS, type Ns } from '../../engine/time.ts';
import { warningsIn } from '../../formats/file-notes.ts';
import type { OpenedFile } from '../../formats/open-file.ts';
import type { Leg, Movement } from '../../net/movement/movement.ts';
import { linksAt, traceMovement } from '../../net/movement/trace.ts';
import { holding, type Attachments } from '../../run/attachments.ts';
import { trafficEnd, type CommonScenario } from '../../run/common-params.ts';
import { MOST_NODES, type RadioParams } from './radio-params.ts';

const USUAL_S = { fcd: 20, ns2: 60, bonnmotion: 60, positions: 60 };
const PROBES = 16;
const PROBE_RANGE_M = 250;

/** SUMO's files hold vehicles. Every other movement file is taken to hold ad hoc nodes. */
export const holdsVehicles = (file: OpenedFile): boolean =>
  holding('movement trace', file).trace.format === 'fcd';

/** A long trace is run where it is busiest, for as long as the keys already `given` say. */
export function keysForTrace([file]: [OpenedFile, ...OpenedFile[]], given: Record<string, unknown>) {
  const { trace } = holding('movement trace', file);
  const durationS = trace.durationS === 0 ? 5 : Math.min(USUAL_S[trace.format], Math.ceil(trace.durationS));
  // A value that is out of range is refused later, when the scenario is checked.
  const secondsOf = (value: unknown) => (typeof value === 'number' && value >= 0 ? value : undefined);
  const runS = (secondsOf(given.warmupS) ?? 0) + (secondsOf(given.durationS) ?? durationS);
  const starts = Array.from({ length: PROBES }, (_, i) =>
    Math.floor((Math.max(0, trace.durationS - runS) * i) / (PROBES - 1)),
  );
  const links = starts.map((start) =>
    linksAt(trace, trace.startS + start + Math.min(runS, trace.durationS) / 2, PROBE_RANGE_M),
  );
  return {
    movementStartS: starts[links.indexOf(Math.max(...links))]!,
    warmupS: 0,
    durationS,
  };
}

/** The nodes that are on the map between two times, with the first of those times as zero. */
function excerpt(whole: Movement, from: Ns, until: Ns): { movement: Movement; kept: number[] } {
  const firsts: Leg[] = [];
  const kept: number[] = [];
  for (let node = 0; node < whole.nodes; node++) {
    let first = whole.first(node);
    while (first.until <= from) first = whole.next(node, first);
    let leg = first;
    while (!leg.present && leg.until < until) leg = whole.next(node, leg);
    if (!leg.present) continue;
    kept.push(node);
    firsts.push(first);
  }
  const shifted = (leg: Leg, by: Ns): Leg => ({ ...leg, from: leg.from + by, until: leg.until + by });
  const movement: Movement = {
    nodes: kept.length,
    bounds: whole.bounds,
    first(node) {
      const leg = firsts[node]!;
      const goneS = (from - leg.from) / 1e9;
      return { ...shifted(leg, -from), from: 0, x: leg.x + leg.vx * goneS, y: leg.y + leg.vy * goneS };
    },
    next: (node, leg) => shifted(whole.next(kept[node]!, shifted(leg, from)), -from),
  };
  return { movement, kept };
}

export function tracedMovement(
  name: string,
  scenario: RadioParams & CommonScenario,
  attachments: Attachments,
) {
  return under(['movement'], () => {
    const { trace } = holding('movement trace', attachments.get(name)!);
    const from = fromS(scenario.movementStartS);
    const until = from + trafficEnd(scenario);
    const { movement, kept } = excerpt(traceMovement(trace), from, until);
    const [startS, endS] = [from, until].map((ns) => number(trace.startS + ns / 1e9, 6)) as [string, string];
    if (kept.length < 2 || kept.length > MOST_NODES) {
      throw new InputError(
        `from ${startS} s to ${endS} s, ${name} has ${kept.length} of its nodes on the map; a run needs 2 to ${MOST_NODES}`,
      );
    }
    const isPart = from > 0 || until < fromS(trace.durationS);
    const part = `The run covers ${startS} s to ${endS} s of ${name}, and ${kept.length} of its ${trace.nodes} nodes; movementStartS and durationS change that.`;
    return {
      movement,
      ids: kept.map((node) => trace.ids[node]!),
      notes: [...warningsIn(trace.notes), ...(isPart ? [part] : [])],
    };
  });
}
