// The metrics of both kinds that use radios.
import { ratioOrNull, sum } from '../../base/math.ts';
import { metric, type LaneMetric } from '../../run/metrics.ts';
import type { ChannelResult } from './channel-monitor.ts';

export const CHANNEL_METRICS: LaneMetric<ChannelResult>[] = [
  metric('channelLoad', 'Channel load', 'share', 'lower'),
  metric('frames.broadcast', 'Broadcast frames'),
  metric('frames.unicast', 'Unicast frames'),
  metric('frames.acknowledged', 'Frames acknowledged'),
  metric('frames.abandoned', 'Frames abandoned', '', 'lower'),
  metric('frames.bytes', 'Size of all frames', 'bytes', 'lower'),
  {
    ...metric('cpuMs.mean', 'Processor time per node', 'ms', 'lower'),
    compute: ({ cpuMs }) => ratioOrNull(sum(cpuMs), cpuMs.length),
  },
];
