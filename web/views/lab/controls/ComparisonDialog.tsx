import { ascending, descending, sort } from 'd3-array';
import { useEffect, useState } from 'react';
import { schemeById } from '../../../../sim/auth/registry.ts';
import { MOST_LANES } from '../../../../sim/run/common-params.ts';
import type { Compared } from '../../../../sim/run/comparison.ts';
import { laneColors } from '../../../ui/colors.ts';
import { call } from '../../../platform/client.ts';
import type { LabStore, Shown } from '../../../state/store.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { CautionBadge } from '../../../ui/controls/CautionBadge.tsx';
import { Table } from '../../../ui/Table.tsx';
import { useControl } from '../../../ui/use-control.tsx';
import { change } from './change.ts';
import { columnsFor } from './comparison-columns.tsx';
import { latestScenario } from './values.ts';
import './comparison.css';

function SchemeName({ row }: { row: Compared }) {
  const { name, summary, backEnd } = schemeById(row.id);
  return (
    <span className="scheme" title={backEnd ? `${summary} Computed in ${backEnd}.` : summary}>
      <i style={{ background: laneColors([{ scheme: row.id }])[0] }} />
      {name} <CautionBadge caution={row.caution} />
    </span>
  );
}

export function ComparisonDialog({ lab, run, onClose }: { lab: LabStore; run: Shown; onClose: () => void }) {
  const [rows, setRows] = useState<Compared[]>([]);
  const [order, setOrder] = useState<{ by: number; bestFirst: boolean }>();
  const control = useControl('Add');
  const { schemes, deadlineMs } = run.scenario;
  useEffect(
    () => void lab.ask(() => call('lab.compareSchemes', [])).then((found) => setRows(found ?? [])),
    [lab, run.scenario],
  );

  const columns = columnsFor(deadlineMs);
  const rank = (row: Compared) => columns[order!.by]!.rank(row) ?? undefined;
  const ranked = order ? rows.filter((row) => rank(row) !== undefined) : [];
  const sorted = [
    ...sort(ranked, (a, b) => (order!.bestFirst ? ascending : descending)(rank(a), rank(b))),
    ...rows.filter((row) => !ranked.includes(row)),
  ];
  const headings = columns.map(({ name, meaning }, by) => (
    <button
      key={name}
      className="quiet"
      title={meaning}
      onClick={() => setOrder({ by, bestFirst: order?.by !== by || !order.bestFirst })}
    >
      {name}
      {order?.by === by && <span aria-hidden>{order.bestFirst ? '\u00a0↓' : '\u00a0↑'}</span>}
    </button>
  ));
  function addButton({ id, refusal }: Compared) {
    if (refusal !== undefined) return <small title={refusal}>no fit</small>;
    if (schemes.some((lane) => lane.id === id)) return <small>in run</small>;
    const add = () => change(lab, { schemes: [...latestScenario(lab).schemes, id] });
    return (
      <button
        aria-label={`Add ${schemeById(id).name}`}
        disabled={schemes.length === MOST_LANES}
        onClick={() => control.attempt(add)}
      >
        Add
      </button>
    );
  }
  return (
    <Dialog title="Compare schemes" onClose={onClose}>
      <p>
        For this scenario’s first stream and device, at each scheme’s parameters in the run or else its
        defaults. Times are published or measured, unless estimated (≈) or user-supplied (*). Choose a heading
        to sort.
      </p>
      {control.error}
      <Table
        className="comparison"
        columns={['Scheme', '', ...headings]}
        rows={sorted.map((row) => [
          <SchemeName key="name" row={row} />,
          addButton(row),
          ...columns.map(({ cell }) => cell(row)),
        ])}
        rowHeadings
        sortedBy={order && { column: order.by + 2, ascending: order.bestFirst }}
      />
      <dl className="comparison-key">
        {[
          ...columns,
          ...rows.flatMap(({ id, caution, refusal }) => {
            const meaning = [caution?.reason, refusal && `It does not fit: ${refusal}.`]
              .filter(Boolean)
              .join(' ');
            return meaning ? [{ name: schemeById(id).name, meaning }] : [];
          }),
        ].map(({ name, meaning }) => (
          <div key={name}>
            <dt>{name}:</dt> <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
