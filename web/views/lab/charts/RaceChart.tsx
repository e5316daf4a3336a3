import { durationOrDash, number, percent } from '../../../../sim/base/wording.ts';
import { OUTCOMES, PHASES, tabulate } from '../../../../sim/engine/delivery.ts';
import { standingOf } from '../../../../sim/run/eligibility.ts';
import { missesOf } from '../../../../sim/run/misses.ts';
import type { LaneResult, Verdict } from '../../../../sim/run/result.ts';
import type { ChartProps } from '../worlds/world-view.ts';
import { ChartCard } from '../../../ui/charts/ChartCard.tsx';
import { PhaseBars, phaseBarsHeight, type PhaseBar } from './PhaseBars.tsx';

/** Its standing comes first, since the others are left out where there is no room. */
function notesOn(lane: LaneResult, winner: string | null): string[] {
  const { coveredBits, shortFormRatio } = lane;
  return [
    standingOf(lane, winner),
    ...(coveredBits === 'all' ? ['all bits covered'] : []),
    ...(shortFormRatio === null ? [] : [`${percent(shortFormRatio, 1)} short form`]),
  ];
}

function barOf(lane: LaneResult, color: string, { tolerance, winner }: Verdict): PhaseBar {
  const { label, latencyUs, rootCauses: causes } = lane;
  const phasesUs = tabulate(PHASES, (phase) => lane.phasesUs[phase] ?? 0);
  const { missed, settled } = missesOf(lane);
  const outcomes = new Set(causes.map(({ outcome }) => outcome));
  const failed = missed > tolerance * settled;
  const failing = `✕ ${percent(missed, settled)} ${outcomes.size === 1 ? causes[0]!.outcome : 'missed'}`;
  const passing = missed > 0 ? `✓ ${percent(settled - missed, settled)} on time` : '✓ on time';
  const status = settled === 0 ? '' : failed ? failing : passing;
  const notes = settled === 0 ? [] : notesOn(lane, winner);
  return {
    label,
    color,
    phasesUs,
    value: durationOrDash(latencyUs.mean),
    status,
    failed,
    notes,
    wins: label === winner,
  };
}

export function RaceChart({ title, result, colors, deadline }: ChartProps & { title: string }) {
  const { lanes } = result;
  const bars = lanes.map((lane, i) => barOf(lane, colors[i]!, result.verdict));
  return (
    <ChartCard
      name="race"
      title={title}
      subtitle={`mean over up to ${number(lanes[0]!.expected)} deliveries`}
      sentence={`Mean latency: ${bars.map(({ label, value, status, notes = [] }) => [`${label} ${value}`, status.slice(2), ...notes].join(', ')).join('; ')}.`}
      minHeight={phaseBarsHeight(lanes.length, 19)}
      data={() => ({
        columns: ['scheme', ...PHASES.map((phase) => `${phase} µs`), 'mean µs', ...OUTCOMES, 'standing'],
        rows: lanes.map(({ label, phasesUs, latencyUs, outcomes, cannotWin }) => [
          label,
          ...PHASES.map((phase) => phasesUs[phase]),
          latencyUs.mean,
          ...OUTCOMES.map((outcome) => outcomes[outcome]),
          standingOf({ label, cannotWin }, result.verdict.winner),
        ]),
      })}
    >
      {(size) => <PhaseBars {...{ bars, deadline }} {...size} />}
    </ChartCard>
  );
}
