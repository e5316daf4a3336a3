import { scaleLinear } from 'd3-scale';
import type { LaneResult, Result } from '../../sim/scenarios/result.ts';
import { number } from '../../sim/scenarios/wording.ts';
import type { Size } from '../ui/use-size.ts';
import { ChartCard } from './ChartCard.tsx';
import { shortened } from './labels.ts';

const AXIS = 20;

interface Props {
  result: Result;
  colors: string[];
  frameBytes: number;
}

const overhead = (lane: LaneResult) => lane.authBytesPerMessage + lane.controlBytesPerMessage;
const bytes = (count: number) => `${number(Math.round(count))} B`;

function Bars({ result: { lanes }, colors, frameBytes, width, height }: Props & Size) {
  const longest = Math.max(...lanes.map((lane) => lane.payloadBytesPerMessage + overhead(lane)));
  const showsFrame = frameBytes < 10 * longest;
  const x = scaleLinear([0, Math.max(1, longest, showsFrame ? 1.2 * frameBytes : 0)], [0, width]);
  const pitch = Math.min(52, (height - AXIS) / lanes.length);
  const thickness = Math.min(14, pitch - 20);
  const bottom = pitch * lanes.length;
  return (
    <>
      {lanes.map((lane, i) => {
        const payload = x(lane.payloadBytesPerMessage);
        return (
          <g key={i} transform={`translate(0,${i * pitch})`}>
            <rect y={17} width={payload} height={thickness} rx={2} style={{ fill: 'var(--network)' }} />
            <rect
              x={payload + 1}
              y={17}
              width={Math.max(0, x(overhead(lane)) - 1)}
              height={thickness}
              rx={2}
              style={{ fill: colors[i] }}
            />
          </g>
        );
      })}
      {showsFrame && (
        <g transform={`translate(${x(frameBytes)})`}>
          <line className="rule" y2={bottom} />
          <text y={bottom + 14} textAnchor={x(frameBytes) < 32 ? 'start' : 'middle'}>
            one frame
          </text>
        </g>
      )}
      {lanes.map((lane, i) => (
        <g key={i} transform={`translate(0,${i * pitch + 12})`}>
          <text className="ink halo">{shortened(lane.label, width - 80)}</text>
          <text x={width} textAnchor="end" className="strong halo">
            {overhead(lane) > 0 ? `+${bytes(overhead(lane))}` : bytes(lane.payloadBytesPerMessage)}
          </text>
        </g>
      ))}
    </>
  );
}

export function BytesChart(props: Props) {
  const { lanes } = props.result;
  return (
    <ChartCard
      name="bytes"
      title="Bytes per message"
      subtitle="payload + overhead"
      sentence={`Authenticators and key material add: ${lanes.map((lane) => `${lane.label} ${bytes(overhead(lane))}`).join('; ')}.`}
      minHeight={AXIS + 27 * lanes.length}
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
