// The card of the chosen point. It has sliders that move the point, and a table of each scheme's value there and
// at the pinned point.
import { Fragment } from 'react';
import { listed, number } from '../../../sim/base/wording.ts';
import { axisValueInWords } from '../../../sim/features/sweep/in-words.ts';
import { ascending, byLane } from '../../../sim/features/sweep/grouping.ts';
import { bestOf, reasonsAt } from '../../../sim/features/sweep/ranking.ts';
import type { SweepRow } from '../../../sim/features/sweep/row.ts';
import { meanOf } from '../../../sim/features/sweep/statistics.ts';
import { pinnedInWords, pinnedLabel } from '../../../sim/features/explore/pinned.ts';
import { typicalSeed } from '../../../sim/features/explore/typical-seed.ts';
import type { Metric } from '../../../sim/run/metrics.ts';
import { valueInUnit } from '../../../sim/base/units.ts';
import { Table } from '../../ui/Table.tsx';
import { cssColor } from '../../ui/colors.ts';
import { colorsOf } from './picture.ts';
import { update, type Pin, type Sweep } from './sweeps.ts';

/** Shares get three digits here, because lanes often differ by less than one percent. */
const inWords = (value: number, { unit }: Metric) =>
  unit === 'share' ? `${number(100 * value)}%` : valueInUnit(value, unit);

function Mean({ rows = [], metric }: { rows?: SweepRow[]; metric: Metric }) {
  const found = meanOf(rows, metric.id);
  if (!found) return <td>{rows[0]?.cause ? 'cannot run' : '–'}</td>;
  const reach = (found.high ?? found.mean) - found.mean;
  return (
    <td>
      <span>{inWords(found.mean, metric)}</span>{' '}
      {reach > 0 && <small>± {inWords(Number(reach.toPrecision(2)), metric)}</small>}
    </td>
  );
}

function change(now: SweepRow[] = [], before: SweepRow[] = [], metric: Metric): string {
  const [after, earlier] = [now, before].map((rows) => meanOf(rows, metric.id)?.mean);
  if (after === undefined || earlier === undefined) return '–';
  return after === earlier
    ? 'same'
    : `${after > earlier ? '+' : '−'}${inWords(Math.abs(after - earlier), metric)}`;
}

interface Props {
  sweep: Sweep;
  coordinates: number[];
  metric: Metric;
  pin?: Pin;
  onPlay: () => void;
}

export function PointCard({ sweep: { table, study }, coordinates, metric, pin, onPlay }: Props) {
  const colors = colorsOf(table, pin);
  const { rows } = table.slice([], coordinates, metric.id);
  const pinned = pin?.table.slice([], pin.coordinates, metric.id);
  const [now, before] = [byLane(rows), byLane(pinned?.rows ?? [])];
  const best = metric.better === null || now.size < 2 ? undefined : bestOf(rows, metric);
  const reasons = reasonsAt(rows, metric);
  const pinnedReasons = reasonsAt(pinned?.rows ?? [], metric);
  const labels = [...new Set([...table.schemes.keys(), ...before.keys()])];
  function reasonOf(label: string): string {
    const [present, earlier] = [reasons.get(label), pinnedReasons.get(label)];
    return [present, earlier && earlier !== present && `pinned: ${earlier}`].filter(Boolean).join('; ');
  }
  const typical = study && study.seeds > 1 ? typicalSeed(rows, metric) : undefined;
  const causes = new Set(rows.flatMap(({ cause }) => cause || []));
  return (
    <section className="card explore-point" aria-label="Chosen point" tabIndex={0}>
      {table.axes.map((axis, i) => {
        const order = ascending(axis);
        const at = order.indexOf(coordinates[i]!);
        const words = axisValueInWords(axis, axis.values[coordinates[i]!]!);
        return (
          <label key={axis.key}>
            <span className="parameter-line">
              <span>{axis.title}</span>
              <b>{words}</b>
            </span>
            <input
              type="range"
              aria-label={axis.title}
              aria-valuetext={words}
              max={order.length - 1}
              value={at}
              style={{ '--filled': at / Math.max(1, order.length - 1) }}
              onChange={({ target }) =>
                update({ coordinates: coordinates.with(i, order[target.valueAsNumber]!) })
              }
              onKeyDown={({ key }) => key === 'Enter' && onPlay()}
            />
          </label>
        );
      })}
      <div className="tabs-grid">
        <button disabled={!study} onClick={onPlay}>
          {typical ? `Play seed ${typical.seed}` : 'Play in the Lab'}
        </button>
        <button
          disabled={!pin && rows.length === 0}
          onClick={() => update({ pin: pin ? undefined : { table, study, coordinates } })}
        >
          {pin ? 'Unpin' : 'Pin to compare'}
        </button>
      </div>
      {!study && <p className="hint">To play a point, open study.json together with results.csv.</p>}
      {pinned && (
        <p className="hint">
          Pinned, and dotted in the charts: {pinnedInWords(pinned.fixed, pin!.study, study)}.
        </p>
      )}
      <div className="spoiler">
        <Table columns={pinned ? ['Scheme', 'Now', 'Pinned', 'Change'] : ['Scheme', metric.title]}>
          {labels.map((label) => (
            <Fragment key={label}>
              <tr>
                <td className="words">
                  <span className="scheme">
                    <i
                      style={{ background: cssColor(colors.get(label) ?? colors.get(pinnedLabel(label))!) }}
                    />
                    {best?.labels.includes(label) && !best.missDeadline ? <strong>{label}</strong> : label}
                  </span>
                </td>
                <Mean rows={now.get(label)} metric={metric} />
                {pinned && <Mean rows={before.get(label)} metric={metric} />}
                {pinned && <td>{change(now.get(label), before.get(label), metric)}</td>}
              </tr>
              {reasonOf(label) && (
                <tr className="explore-reason">
                  <td className="words" colSpan={pinned ? 4 : 2}>
                    {reasonOf(label)}
                  </td>
                </tr>
              )}
            </Fragment>
          ))}
        </Table>
        <p className="hint">
          {rows.length === 0 && 'This point has yet to run. '}
          {best?.missDeadline &&
            `No scheme wins here. Of the sound ones, ${listed(best.labels)} ${best.labels.length > 1 ? 'are' : 'is'} best. `}
          {typical &&
            `These are means over seeds. Seed ${typical.seed} is nearest to them${typical.agrees ? '' : ', but no single seed has the same best scheme'}. `}
          {[...causes].map((cause) => `${cause}. `)}
        </p>
      </div>
    </section>
  );
}
