import { OUTCOMES, PHASES } from '../../sim/engine/delivery.ts';
import type { LaneResult, Result } from '../../sim/scenarios/result.ts';
import { duration, number, percent } from '../../sim/scenarios/wording.ts';
import { ChartCard } from './ChartCard.tsx';
import { PhaseBars, phaseBarsHeight, type PhaseBar } from './PhaseBars.tsx';

function barOf({ label, outcomes, latencyUs, phasesUs }: LaneResult, color: string): PhaseBar {
  const settled = OUTCOMES.reduce((sum, outcome) => sum + outcomes[outcome], 0);
  const failures = OUTCOMES.filter((outcome) => outcome !== 'onTime' && outcomes[outcome] > 0);
  const how = failures.length === 1 ? failures[0]! : 'missed';
  const passing = settled > 0 ? '✓ on time' : '';
  return {
    label,
    color,
    phasesUs,
    value: latencyUs.mean === null ? '–' : duration(latencyUs.mean),
    status: failures.length > 0 ? `✕ ${percent(settled - outcomes.onTime, settled)} ${how}` : passing,
    failed: failures.length > 0,
  };
}

export function RaceChart({ title, result, colors }: { title: string; result: Result; colors: string[] }) {
  const { lanes, scenario } = result;
  const bars = lanes.map((lane, i) => barOf(lane, colors[i]!));
  return (
    <ChartCard
      name="race"
      title={title}
      subtitle={`mean over up to ${number(lanes[0]!.expected)} deliveries`}
      sentence={`Mean latency: ${bars.map(({ label, value, status }) => `${label} ${value}, ${status.slice(2)}`).join('; ')}.`}
      minHeight={phaseBarsHeight(lanes.length, 32)}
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
      {(size) => <PhaseBars bars={bars} deadlineUs={1000 * scenario.deadlineMs} {...size} />}
    </ChartCard>
  );
}
