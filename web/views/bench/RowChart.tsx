// One row for each case, on a logarithmic axis.
import { max } from 'd3-array';
import { scaleLog } from 'd3-scale';
import { useRef } from 'react';
import { ChartCard } from '../../ui/charts/ChartCard.tsx';
import { shortened, textWidth } from '../../ui/charts/labels.ts';
import { useMagnification } from '../../ui/modes.ts';
import { useSize } from '../../ui/use-size.ts';
import type { SuiteChart } from './suite-charts.ts';

/** In a narrower card each row's words go above its marks. */
const ONE_LINE_WIDTH = 480;
const AXIS_HEIGHT = 40;
const TICK_WIDTH = 52;

export function RowChart({ chart: { title, subtitle, key, rows, tick, data } }: { chart: SuiteChart }) {
  const frame = useRef<HTMLDivElement>(null);
  const magnification = useMagnification();
  const stacked = (useSize(frame)?.width ?? Infinity) < ONE_LINE_WIDTH * magnification;
  const pitch = stacked ? 34 : 23;
  const bottom = pitch * rows.length;
  const values = rows
    .flatMap(({ value, reach = value, mark = value }) => [value, reach, mark])
    .filter((value) => value > 0 && value < Infinity);
  const domain = values.length > 0 ? [Math.min(...values) / 1.3, Math.max(...values) * 1.3] : [1, 10];
  return (
    <div
      ref={frame}
      className="row-chart"
      style={{ '--rows-height': `${magnification * (bottom + AXIS_HEIGHT) + 1}px` }}
    >
      <ChartCard
        name={`bench-${title.toLowerCase().replace(/\W+/g, '-')}`}
        {...{ title, subtitle }}
        sentence={`${title}, ${subtitle}: ${rows.map(({ label, text }) => `${label} ${text}`).join('; ')}.`}
        origin="Times are measured; predictions are measured prices times the operations that a scheme reports."
        data={() => data}
        minHeight={bottom + AXIS_HEIGHT}
      >
        {({ width }) => {
          const textRoom = max(rows, ({ text }) => textWidth(text))! + 10;
          const labelRoom = Math.min(0.48 * width, max(rows, ({ label }) => textWidth(label))! + 10);
          const [left, right] = stacked ? [6, width - 6] : [labelRoom, width - textRoom];
          const x = scaleLog(domain, [left, right]).clamp(true);
          const round = x.ticks().filter((value) => /^[125]e/.test(value.toExponential()));
          const room = (right - left) / TICK_WIDTH;
          const decades = round.filter((value) => value.toExponential().startsWith('1'));
          const ticks =
            round.length <= room
              ? round
              : decades.filter((_, i) => i % Math.ceil(decades.length / room) === 0);
          const [textY, markY] = stacked ? [13, 23] : [15, 11];
          return (
            <>
              {ticks.map((value) => (
                <g key={value} transform={`translate(${x(value)},0)`}>
                  <line className="grid" y2={bottom} />
                  <text
                    y={bottom + 15}
                    textAnchor={x(value) < 24 ? 'start' : x(value) > width - 24 ? 'end' : 'middle'}
                  >
                    {tick(value)}
                  </text>
                </g>
              ))}
              <text
                x={width}
                y={bottom + 34}
                textAnchor="end"
                className={textWidth(key) > width ? 'small' : undefined}
              >
                {key}
              </text>
              {rows.map(({ label, value, reach = value, mark, text, color, bad }, i) => (
                <g key={i} transform={`translate(0,${i * pitch})`} data-row={label}>
                  <line className="grid" x1={left} x2={right} y1={markY} y2={markY} />
                  <text y={textY} className="ink halo">
                    {shortened(label, stacked ? width - textWidth(text) - 10 : labelRoom)}
                  </text>
                  <text x={width} y={textY} textAnchor="end" className={`halo ${bad ? 'bad' : 'strong'}`}>
                    {text}
                  </text>
                  <line
                    className="reach"
                    x1={x(value)}
                    x2={x(reach)}
                    y1={markY}
                    y2={markY}
                    style={{ stroke: color }}
                  />
                  <circle cx={x(value)} cy={markY} r={4.5} style={{ fill: color }} />
                  {mark !== undefined && (
                    <line className="mark" x1={x(mark)} x2={x(mark)} y1={markY - 7} y2={markY + 7} />
                  )}
                </g>
              ))}
            </>
          );
        }}
      </ChartCard>
    </div>
  );
}
