import { scaleLog } from 'd3-scale';
import { number } from '../../../../../sim/base/wording.ts';
import type { BgpsecResult } from '../../../../../sim/kinds/bgpsec/measures.ts';
import { bySizes, crossovers } from '../../../../../sim/kinds/bgpsec/wording.ts';
import { ChartCard } from '../../../../ui/charts/ChartCard.tsx';
import { shortened, textWidth } from '../../../../ui/charts/labels.ts';
import { Lines } from '../../../../ui/charts/Lines.tsx';
import { lanesOf } from '../../../../ui/charts/lanes.ts';
import type { ChartProps } from '../world-view.ts';

const NOTE_HEIGHT = 14;
const MOST_NOTES = 2;

export function PathBytesChart({ result, colors }: ChartProps) {
  const all = lanesOf<BgpsecResult>(result);
  const lanes = bySizes(all).filter(({ verifies }) => verifies !== 'never');
  const crossed = crossovers(all).sort((a, b) => b.hops - a.hops);
  const sentences = crossed.map(
    ({ shorter, longer, hops }) => `${shorter} is shorter than ${longer} from ${hops} signers.`,
  );
  const sizes = lanes.flatMap(({ pathBytes }) => pathBytes.map(({ signatures }) => signatures));
  const y = scaleLog()
    .domain([Math.min(50, ...sizes.map((size) => size || 1)), Math.max(1000, ...sizes)])
    .clamp(true);
  const decades = y.ticks().filter((tick) => Number.isInteger(Math.log10(tick)));
  return (
    <ChartCard
      name="path-bytes"
      title="Signature bytes"
      subtitle="by signers on the path"
      sentence={sentences.join(' ') || 'No scheme’s signatures overtake another’s on these paths.'}
      origin="The sizes are exact. The attribute adds the path, key identifiers and lengths of RFC 8205."
      data={() => ({
        columns: ['scheme', 'signers', 'signature bytes', 'attribute bytes'],
        rows: all.flatMap(({ label, pathBytes }) =>
          pathBytes.map(({ hops, signatures, attribute }) => [label, hops, signatures, attribute]),
        ),
      })}
    >
      {({ width, height }) => {
        const notes = crossed.slice(0, MOST_NOTES).map(({ shorter, longer, hops }, i) => {
          const tail = ` < ${longer} from ${hops}`;
          return textWidth(sentences[i]!) <= width
            ? sentences[i]
            : shortened(shorter, width - textWidth(tail)) + tail;
        });
        const top = NOTE_HEIGHT * notes.length;
        return (
          <>
            {notes.map((note, i) => (
              <text key={i} y={NOTE_HEIGHT * i + 10} className="ink" data-crossover>
                {note}
              </text>
            ))}
            <g transform={`translate(0,${top})`}>
              <Lines
                {...{ width, y }}
                height={height - top}
                lines={lanes.map((lane) => ({
                  label: lane.label,
                  color: colors[all.indexOf(lane)]!,
                  points: lane.pathBytes.map(({ hops, signatures }) => ({ x: hops, value: signatures })),
                }))}
                end={all[0]!.pathBytes.length}
                unit="hops"
                ticks={decades.map((value) => ({ value, label: `${number(value)} B` }))}
              />
            </g>
          </>
        );
      }}
    </ChartCard>
  );
}
