// Charts of what the radio and the processors go through.
import { sum } from '../../../../../sim/base/math.ts';
import { duration, number, percent } from '../../../../../sim/base/wording.ts';
import type { LaneResult, Result } from '../../../../../sim/run/result.ts';
import type { ChannelResult } from '../../../../../sim/kinds/wireless/channel-monitor.ts';
import { LaneBars } from '../../charts/LaneBars.tsx';
import { LaneLines } from '../../charts/LaneLines.tsx';
import { eachLane, lanesOf } from '../../../../ui/charts/lanes.ts';
import { endSOf } from '../../../../ui/charts/Lines.tsx';
import type { ChartProps } from '../world-view.ts';

const timeAxis = ({ scenario }: Result) => ({ name: 'time s', unit: 's', end: endSOf(scenario) });

/** Steps are shorter than the period of the traffic, which would otherwise show as a ripple. */
const STEPS_AVERAGED = 5;

/** It ends with the traffic, so that each line is named at its working level. */
function smoothed({ scenario }: Result, lane: LaneResult, key: string, upperKey?: string) {
  const series = lane.series.filter(({ timeS }) => timeS <= scenario.warmupS + scenario.durationS);
  return Array.from({ length: Math.floor(series.length / STEPS_AVERAGED) }, (_, i) => {
    const points = series.slice(i * STEPS_AVERAGED, (i + 1) * STEPS_AVERAGED);
    const values = (name: string) => points.map((point) => point[name]!);
    return {
      x: points.at(-1)!.timeS,
      value: sum(values(key)) / STEPS_AVERAGED,
      upper: upperKey === undefined ? undefined : Math.max(...values(upperKey)),
    };
  });
}

export function ChannelChart({ result, colors, player }: ChartProps) {
  const lanes = lanesOf<ChannelResult>(result);
  return (
    <LaneLines
      name="channel"
      title="Channel load"
      subtitle="share of the time that it is busy"
      sentence={`Mean channel load: ${eachLane(lanes, ({ channelLoad }) => percent(channelLoad, 1))}.`}
      lines={lanes.map((lane, i) => ({
        label: lane.label,
        color: colors[i]!,
        points: smoothed(result, lane, 'channelLoad').map(({ x, value }) => ({ x, value: 100 * value })),
      }))}
      x={timeAxis(result)}
      y={{ name: 'busy %', suffix: '%', atLeast: 100 }}
      player={player}
    />
  );
}

export function BacklogChart({ result, colors, player }: ChartProps) {
  const { lanes } = result;
  const longest = ({ series }: LaneResult) =>
    number(Math.max(0, ...series.map((point) => point.longestBacklog!)));
  return (
    <LaneLines
      name="backlog"
      title="Verify backlog"
      subtitle="messages: mean, up to the longest"
      sentence={`The longest queue at a processor: ${eachLane(lanes, longest)}.`}
      lines={lanes.map((lane, i) => ({
        label: lane.label,
        color: colors[i]!,
        points: smoothed(result, lane, 'backlog', 'longestBacklog'),
      }))}
      x={timeAxis(result)}
      y={{ name: 'mean backlog', suffix: '', atLeast: 10 }}
      player={player}
    />
  );
}

export function CpuChart({ result, colors }: ChartProps) {
  const bars = lanesOf<ChannelResult>(result).map(({ label, cpuMs }) => ({
    label,
    value: sum(cpuMs) / cpuMs.length,
    most: Math.max(...cpuMs),
  }));
  return (
    <LaneBars
      name="cpu"
      title="CPU time per node"
      subtitle="mean · busiest"
      unit="ms"
      format={(ms) => duration(1000 * ms)}
      {...{ bars, colors }}
    />
  );
}
