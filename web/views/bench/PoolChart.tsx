// The factory's pool, draining and refilling.
import { pairs } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import { area, line } from 'd3-shape';
import { number } from '../../../sim/base/wording.ts';
import { FACTORY_POOL } from '../../../sim/features/bench/haa/token-factory.ts';
import { ChartCard } from '../../ui/charts/ChartCard.tsx';
import type { Size } from '../../ui/use-size.ts';
import { MAKER_COLORS } from './colors.ts';
import { HISTORY_S, type BenchState, type Sample } from './store.ts';

const { capacity, lowWater } = FACTORY_POOL;
const TOP = 10;

/** Cuts the history where the back end that filled the pool changes. Neighbours share a sample. */
function stretches(history: Sample[]) {
  const all: { maker: Sample['maker']; samples: Sample[] }[] = [];
  history.forEach((sample, i) => {
    if (all.at(-1)?.maker !== sample.maker)
      all.push({ maker: sample.maker, samples: history.slice(Math.max(0, i - 1), i) });
    all.at(-1)!.samples.push(sample);
  });
  return all;
}

function Levels({ history, note, width, height }: Size & { history: Sample[]; note?: string }) {
  const [left, right, bottom] = [42, width - 12, height - 22];
  const endS = Math.max(HISTORY_S, history.at(-1)?.timeS ?? 0);
  const x = scaleLinear([endS - HISTORY_S, endS], [left, right]);
  const y = scaleLinear([0, capacity], [bottom, TOP]);
  const atTime = ({ timeS }: Sample) => x(timeS);
  const atLevel = ({ level }: Sample) => y(level);
  const dry = pairs(history).filter(([before, after]) => after.unsigned > before.unsigned);
  return (
    <>
      {[0, lowWater, capacity].map((level) => (
        <g key={level} transform={`translate(0,${y(level)})`}>
          <line className={level === lowWater ? 'rule' : 'grid'} x1={left} x2={right} />
          <text x={left - 6} dy="0.34em" textAnchor="end">
            {number(level)}
          </text>
        </g>
      ))}
      {x.ticks((right - left) / 90).map((tick) => (
        <text key={tick} x={x(tick)} y={height - 4} textAnchor="middle">
          {tick} s
        </text>
      ))}
      {stretches(history).map(({ maker, samples }, i) => (
        <g key={i} data-line={maker}>
          <path
            className="band"
            d={area(atTime, bottom, atLevel)(samples)!}
            style={{ fill: MAKER_COLORS[maker] }}
          />
          <path
            className="series"
            d={line(atTime, atLevel)(samples)!}
            style={{ stroke: MAKER_COLORS[maker] }}
          />
        </g>
      ))}
      <path
        className="dry"
        d={dry.map(([from, to]) => `M${atTime(from)},${bottom}H${atTime(to)}`).join('')}
      />
      {dry[0] && (
        <text x={Math.min(atTime(dry[0][0]), right - 130)} y={bottom - 9} className="halo bad">
          messages go unsigned
        </text>
      )}
      <text x={right} y={y(lowWater) + 15} textAnchor="end" className="halo">
        low-water mark
      </text>
      {note && (
        <text x={(left + right) / 2} y={y(0.75 * capacity)} textAnchor="middle" className="halo strong">
          {note}
        </text>
      )}
    </>
  );
}

export function PoolChart({ state: { history, phase, factoryOn } }: { state: BenchState }) {
  const note = !factoryOn
    ? 'Stopped'
    : phase === 'measuring'
      ? 'Paused while the curves are measured'
      : undefined;
  return (
    <ChartCard
      name="pool"
      title="Token pool"
      subtitle="tokens ready, measured live"
      sentence={`The pool holds ${number(history.at(-1)?.level ?? 0)} of ${number(capacity)} tokens, and is refilled once it falls below ${number(lowWater)}.`}
      origin="All figures are measured in this browser."
      data={() => ({
        columns: ['time s', 'tokens ready', 'signed', 'unsigned'],
        rows: history.map(({ timeS, level, signed, unsigned }) => [
          timeS,
          level,
          signed.gpu + signed.wasm,
          unsigned,
        ]),
      })}
    >
      {(size) => <Levels {...size} {...{ history, note }} />}
    </ChartCard>
  );
}
