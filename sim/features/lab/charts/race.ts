// Latencies split into their phases, one bar each, against the deadline.
import { duration, durationOrDash, percent, plural } from '../../../base/wording.ts';
import type { Bar, BarFigure, BarPart, Limit } from '../../../charts/figure.ts';
import { OUTCOMES, PHASES, type Phase } from '../../../engine/delivery.ts';
import { standingOf } from '../../../run/eligibility.ts';
import { missesOf } from '../../../run/misses.ts';
import type { LaneResult, Verdict } from '../../../run/result.ts';
import { fromZero, lanesOf, SIMULATED, type ChartProps, type RunChart } from './lane-charts.ts';

/** Work is solid, waiting is hatched, and the network is grey. */
const FILLS: Partial<Record<Phase, BarPart['fill']>> = {
  wait: '\\',
  sign: 'pale',
  network: 'grey',
  held: '|',
  queue: '/',
};

export const phaseParts = (usOf: (phase: Phase) => number): BarPart[] =>
  PHASES.map((phase) => ({ name: phase, value: usOf(phase), fill: FILLS[phase] }));

/** The line that a chart of these streams draws, in µs. */
export function deadlineOf(streams: { deadlineMs: number }[]): Limit {
  const all = new Set(streams.map(({ deadlineMs }) => deadlineMs));
  return { value: 1000 * Math.min(...all), label: all.size > 1 ? 'tightest deadline' : 'deadline' };
}

export const phaseFigure = (title: string, bars: Bar[], deadline: Limit): BarFigure => ({
  type: 'bars',
  title,
  x: { ...fromZero('Latency', 'µs'), limit: deadline },
  bars,
  namesParts: true,
  squeezes: true,
  notes: SIMULATED,
});

function notesOn(lane: LaneResult, winner: string | null): string[] {
  const { coveredBits, shortFormRatio, phasesUs } = lane;
  // This is the time that papers report, which leaves out the network and the queues.
  const workUs = (phasesUs.sign ?? 0) + (phasesUs.verify ?? 0);
  return [
    standingOf(lane, winner),
    ...(coveredBits === 'all' ? ['all bits covered'] : []),
    ...(shortFormRatio === null ? [] : [`${percent(shortFormRatio, 1)} short form`]),
    ...(workUs > 0 ? [`sign + verify ${duration(workUs)}`] : []),
  ];
}

function barOf(lane: LaneResult & Pick<Bar, 'color'>, { tolerance, winner }: Verdict): Bar {
  const { label, color, latencyUs, rootCauses: causes } = lane;
  const { missed, settled } = missesOf(lane);
  const outcomes = new Set(causes.map(({ outcome }) => outcome));
  const failed = missed > tolerance * settled;
  const failing = `✕ ${percent(missed, settled)} ${outcomes.size === 1 ? causes[0]!.outcome : 'missed'}`;
  const passing = missed > 0 ? `✓ ${percent(settled - missed, settled)} on time` : '✓ on time';
  return {
    label,
    color,
    parts: phaseParts((phase) => lane.phasesUs[phase] ?? 0),
    text: durationOrDash(latencyUs.mean),
    status: settled === 0 ? '' : failed ? failing : passing,
    failed,
    notes: settled === 0 ? [] : notesOn(lane, winner),
    wins: label === winner,
  };
}

export function raceChart(title: string, { result, deadline }: ChartProps): RunChart {
  const { lanes, verdict } = result;
  const bars = lanesOf(result).map((lane) => barOf(lane, verdict));
  const inWords = ({ label, text, status = '', notes = [] }: Bar) =>
    [`${label} ${text}`, status.slice(2), ...notes].join(', ');
  return {
    name: 'race',
    sentence: `Mean latency: ${bars.map(inWords).join('; ')}.`,
    figure: {
      ...phaseFigure(title, bars, deadline),
      subtitle: `mean over up to ${plural(lanes[0]!.expected, 'delivery')}`,
      table: {
        columns: ['scheme', ...PHASES.map((phase) => `${phase} µs`), 'mean µs', ...OUTCOMES, 'standing'],
        rows: lanes.map(({ label, phasesUs, latencyUs, outcomes, cannotWin }) => [
          label,
          ...PHASES.map((phase) => phasesUs[phase]),
          latencyUs.mean,
          ...OUTCOMES.map((outcome) => outcomes[outcome]),
          standingOf({ label, cannotWin }, verdict.winner),
        ]),
      },
    },
  };
}
