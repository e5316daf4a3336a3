// Why a lane cannot win, over the seeds of a point and over the points of a sweep. The rule itself is in
// sim/run/eligibility.ts, and each row records what it said of that run.
import { groups, least } from 'd3-array';
import { listed } from '../../base/wording.ts';
import { DISQUALIFICATIONS, type Disqualification } from '../../run/eligibility.ts';
import { byLane, byPoint } from './grouping.ts';
import { whereInWords } from './in-words.ts';
import type { Results, SweepRow } from './row.ts';

/** Shorter wordings for the reasons whose numbers differ from one run to another. */
const WITHOUT_FIGURES: Partial<Record<Disqualification['id'], string>> = {
  'partial-coverage': 'covers only some bits',
  'runs-dry': 'runs dry',
};

/** One reason that is true of all these disqualifications, which have the same id. */
function merged([first, ...others]: Disqualification[]): Disqualification {
  const { id, reason } = first!;
  const differ = others.some((other) => other.reason !== reason);
  return { id, reason: differ ? (WITHOUT_FIGURES[id] ?? reason) : reason };
}

/**
 * The most serious reason that any seed gives for one lane at one point, and how many seeds give it. A seed in
 * which no delivery was due is no evidence, so it counts only if all are like that.
 */
function mostSeriousOf(lane: SweepRow[]): (Disqualification & { seeds: number; of: number }) | null {
  const ran = lane.filter(({ status }) => status === 'ok');
  const busy = ran.filter(({ metrics }) => metrics.expected !== 0);
  const judged = busy.length > 0 ? busy : ran;
  const found = judged.flatMap(({ cannotWin }) => cannotWin ?? []);
  const mostSerious = least(found, ({ id }) => DISQUALIFICATIONS.indexOf(id));
  if (!mostSerious) return null;
  const same = found.filter(({ id }) => id === mostSerious.id);
  return { ...merged(same), seeds: same.length, of: judged.length };
}

/** Why a lane cannot win at one point, given its rows there. It may win only if it may in every seed. */
export function disqualificationAt(lane: SweepRow[]): Disqualification | null {
  const mostSerious = mostSeriousOf(lane);
  if (!mostSerious) return null;
  const { id, reason, seeds, of } = mostSerious;
  return { id, reason: seeds < of ? `${reason} in ${seeds} of ${of} seeds` : reason };
}

/** Given one lane's rows, lists each of its reasons with the points at which it holds, and how many points it ran at. */
function reasonsOf(lane: SweepRow[]) {
  const points = [...byPoint(lane.filter(({ status }) => status === 'ok'))];
  const found = points.flatMap(([point, own]) => {
    const mostSerious = mostSeriousOf(own);
    return mostSerious ? { ...mostSerious, point } : [];
  });
  const reasons = groups(found, ({ id }) => id).map(([, same]) => ({
    ...merged(same),
    points: same.map(({ point }) => point),
  }));
  return { reasons, ran: points.length, everywhere: found.length > 0 && found.length === points.length };
}

/** Why a lane can win nowhere, given its rows. Undefined if there is a point at which it may win. */
export function reasonEverywhere(lane: SweepRow[]): string | undefined {
  const { reasons, everywhere } = reasonsOf(lane);
  return everywhere ? reasons.map(({ reason }) => reason).join(', or ') : undefined;
}

/** A sentence that names each lane that cannot win somewhere, with why and where. */
export function disqualificationsInWords(results: Results): string[] {
  const lanes = [...byLane(results.rows)].flatMap(([label, own]) => {
    const { reasons, ran } = reasonsOf(own);
    const clauses = reasons.map(({ reason, points }) =>
      points.length === ran ? reason : `${reason} ${whereInWords(results, points)}`,
    );
    return clauses.length > 0 ? { label, why: clauses.join(', and '), first: reasons[0]!.id } : [];
  });
  const parts = groups(lanes, ({ why }) => why).map(([why, same]) => {
    // The reason for a forgeable lane has a subject of its own.
    const subject = same.length > 1 && same[0]!.first !== 'forgeable' ? 'each ' : '';
    return `${listed(same.map(({ label }) => label))} (${subject}${why})`;
  });
  return parts.length > 0 ? [`Cannot win: ${parts.join('; ')}.`] : [];
}
