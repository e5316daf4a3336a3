// Charts of what routing goes through.
import { duration, number } from '../../../../../sim/base/wording.ts';
import type { BgpsecResult } from '../../../../../sim/kinds/bgpsec/measures.ts';
import type { LaneResult } from '../../../../../sim/run/result.ts';
import { LaneBars } from '../../charts/LaneBars.tsx';
import { LaneLines } from '../../charts/LaneLines.tsx';
import { endSOf } from '../../../../ui/charts/Lines.tsx';
import { eachLane, lanesOf } from '../../../../ui/charts/lanes.ts';
import type { ChartProps } from '../world-view.ts';

const TIMES = { unit: 'µs', format: duration };

export function ConvergenceChart({ result, colors }: ChartProps) {
  const lanes = lanesOf<BgpsecResult>(result);
  const failed = lanes.some(({ recoveryUs }) => recoveryUs !== null);
  const cutShort = lanes.some(({ converged }) => !converged) ? ', at least' : '';
  return (
    <LaneBars
      name="convergence"
      title="Convergence time"
      subtitle={(failed ? 'after a link failure' : 'mean · longest') + cutShort}
      bars={lanes.map(({ label, tooLong, recoveryUs, convergenceUs: { mean, max } }) => ({
        // A lane that leaves updates unsent settles sooner only because it does less.
        label: tooLong > 0 ? `${label}, cut off` : label,
        ...(failed ? { value: recoveryUs } : { value: mean, most: max ?? 0 }),
      }))}
      {...TIMES}
      colors={colors}
    />
  );
}

/** A lane that never verifies has no such time, and is left out. */
export function UnverifiedChart({ result, colors }: ChartProps) {
  const lanes = lanesOf<BgpsecResult>(result);
  const verifies = (_: unknown, i: number) => lanes[i]!.verifies !== 'never';
  return (
    <LaneBars
      name="unverified"
      title="In use unverified"
      subtitle="mean · longest"
      bars={lanes
        .filter(verifies)
        .map(({ label, unverifiedUse: { forUs } }) => ({ label, value: forUs.mean, most: forUs.max ?? 0 }))}
      {...TIMES}
      colors={colors.filter(verifies)}
    />
  );
}

export function HijackTimeChart({ result, colors }: ChartProps) {
  return (
    <LaneBars
      name="hijack-time"
      title="Time hijacked"
      subtitle="mean · longest"
      bars={lanesOf<BgpsecResult>(result).map(({ label, hijack: { forUs } }) => ({
        label,
        value: forUs.mean,
        most: forUs.max ?? 0,
      }))}
      {...TIMES}
      colors={colors}
    />
  );
}

/** A chart of one of the series' counts, each point of which is the peak of its step. */
const countChart = (key: string, name: string, title: string, subtitle: string) =>
  function CountChart({ result, colors, player }: ChartProps) {
    const peak = ({ series }: LaneResult) => number(Math.max(0, ...series.map((point) => point[key]!)));
    return (
      <LaneLines
        {...{ name, title, subtitle, player }}
        sentence={`The most ${subtitle}: ${eachLane(result.lanes, peak)}.`}
        lines={result.lanes.map(({ label, series }, i) => ({
          label,
          color: colors[i]!,
          points: series.map((point) => ({ x: point.timeS, value: point[key]! })),
        }))}
        x={{ name: 'time s', unit: 's', end: endSOf(result.scenario) }}
        y={{ name: subtitle, suffix: '', atLeast: 10 }}
      />
    );
  };

export const BacklogChart = countChart('backlog', 'backlog', 'Backlog', 'updates to verify');

export const HijackChart = countChart('hijackedRoutes', 'hijacked', 'Hijacked', 'routes in use');
