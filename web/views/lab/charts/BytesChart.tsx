import { scaleLinear } from 'd3-scale';
import { number } from '../../../../sim/base/wording.ts';
import type { LaneResult } from '../../../../sim/run/result.ts';
import type { ChartProps } from '../worlds/world-view.ts';
import type { Size } from '../../../ui/use-size.ts';
import { barRows, TIGHTEST_ROW } from '../../../ui/charts/bar-rows.ts';
import { ChartCard } from '../../../ui/charts/ChartCard.tsx';
import { shortened } from '../../../ui/charts/labels.ts';
import { eachLane } from '../../../ui/charts/lanes.ts';

const AXIS = 20;

const sentNothing = (lane: LaneResult) => lane.payloadBytesPerMessage === null;
const payload = (lane: LaneResult) => lane.payloadBytesPerMessage ?? 0;
const overhead = (lane: LaneResult) => (lane.authBytesPerMessage ?? 0) + (lane.controlBytesPerMessage ?? 0);
const bytes = (count: number) => `${number(Math.round(count))} B`;

function Bars({ result: { lanes }, colors, frameBytes, width, height }: ChartProps & Size) {
  const figures = lanes.map((lane) =>
    sentNothing(lane) ? '–' : overhead(lane) > 0 ? `+${bytes(overhead(lane))}` : bytes(payload(lane)),
  );
  const { pitch, textY, nameRoom, span, bar } = barRows(
    lanes.map(({ label }) => label),
    figures,
    { width, height: height - AXIS },
  );
  const longest = Math.max(...lanes.map((lane) => payload(lane) + overhead(lane)));
  const showsFrame = frameBytes < 10 * longest;
  const x = scaleLinear([0, Math.max(1, longest, showsFrame ? 1.6 * frameBytes : 0)], span);
  const length = (count: number) => x(count) - x(0);
  const bottom = pitch * lanes.length;
  return (
    <>
      {lanes.map((lane, i) => (
        <g key={i} transform={`translate(0,${i * pitch})`}>
          <rect {...bar} x={x(0)} width={length(payload(lane))} style={{ fill: 'var(--network)' }} />
          <rect
            {...bar}
            x={x(payload(lane)) + 1}
            width={Math.max(0, length(overhead(lane)) - 1)}
            style={{ fill: colors[i] }}
          />
        </g>
      ))}
      {showsFrame && (
        <g transform={`translate(${x(frameBytes)})`}>
          {/* The rule is drawn across each bar only, so that it crosses no name. */}
          {lanes.map((_, i) => (
            <line key={i} className="rule" y1={i * pitch + bar.y - 2} y2={(i + 1) * pitch} />
          ))}
          <text y={bottom + 14} textAnchor={x(frameBytes) < 32 ? 'start' : 'middle'}>
            one frame
          </text>
        </g>
      )}
      {lanes.map(({ label }, i) => (
        <g key={i} transform={`translate(0,${i * pitch + textY})`}>
          <text className="ink halo">{shortened(label, nameRoom)}</text>
          <text x={width} textAnchor="end" className="strong halo">
            {figures[i]}
          </text>
        </g>
      ))}
    </>
  );
}

export function BytesChart(props: ChartProps) {
  const { lanes } = props.result;
  return (
    <ChartCard
      name="bytes"
      title="Bytes per message"
      subtitle="payload + overhead"
      sentence={`Authenticators and key material add: ${eachLane(lanes, (lane) => (sentNothing(lane) ? 'sent nothing' : bytes(overhead(lane))))}.`}
      minHeight={AXIS + TIGHTEST_ROW * lanes.length}
      data={() => ({
        columns: ['scheme', 'payload B', 'authenticator B', 'key material B', 'on the wire B', 'frames'],
        rows: lanes.map((lane) => [
          lane.label,
          lane.payloadBytesPerMessage,
          lane.authBytesPerMessage,
          lane.controlBytesPerMessage,
          lane.wireBytesPerMessage,
          lane.framesPerMessage,
        ]),
      })}
    >
      {(size) => <Bars {...props} {...size} />}
    </ChartCard>
  );
}
