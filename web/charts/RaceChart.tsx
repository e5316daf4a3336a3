import { OUTCOMES, PHASES, tabulate } from '../../sim/engine/delivery.ts';
import { missesOf } from '../../sim/scenarios/misses.ts';
import type { LaneResult } from '../../sim/scenarios/result.ts';
import { durationOrDash, number, percent } from '../../sim/scenarios/wording.ts';
import type { ChartProps } from '../lab/worlds/world-view.ts';
import { ChartCard } from './ChartCard.tsx';
import { PhaseBars, phaseBarsHeight, type PhaseBar } from './PhaseBars.tsx';

function barOf(lane: LaneResult, color: string, tolerance: number): PhaseBar {
  const { label, latencyUs, rootCauses: causes } = lane;
  const phasesUs = tabulate(PHASES, (phase) => lane.phasesUs[phase] ?? 0);
  const { missed, settled } = missesOf(lane);
  const outcomes = new Set(causes.map(({ outcome }) => outcome));
  const failed = missed > tolerance * settled;
  const failing = `✕ ${percent(missed, settled)} ${outcomes.size === 1 ? causes[0]!.outcome : 'missed'}`;
  const passing = missed > 0 ? `✓ ${percent(settled - missed, settled)} on time` : '✓ on time';
  const status = settled === 0 ? '' : failed ? failing : passing;
  return { label, color, phasesUs, value: durationOrDash(latencyUs.mean), status, failed };
}

export function RaceChart({ title, result, colors, deadline }: ChartProps & { title: string }) {
  const { lanes } = result;
  const bars = lanes.map((lane, i) => barOf(lane, colors[i]!, result.verdict.tolerance));
  return (
    <ChartCard
      name="race"
      title={title}
      subtitle={`mean over up to ${number(lanes[0]!.expected)} deliveries`}
      sentence={`Mean latency: ${bars.map(({ label, value, status }) => `${label} ${value}, ${status.slice(2)}`).join('; ')}.`}
      minHeight={phaseBarsHeight(lanes.length, 15)}
      data={() => ({
        columns: ['scheme', ...PHASES.map((phase) => `${phase} µs`), 'mean µs', ...OUTCOMES],
        rows: lanes.map(({ label, phasesUs, latencyUs, outcomes }) => [
          label,
          ...PHASES.map((phase) => phasesUs[phase]),
          latencyUs.mean,
          ...OUTCOMES.map((outcome) => outcomes[outcome]),
        ]),
      })}
    >
      {(size) => <PhaseBars {...{ bars, deadline }} {...size} />}
    </ChartCard>
  );
}
