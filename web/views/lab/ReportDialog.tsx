// The dialog with all of the run's tables, which also saves the report, the result and the scenario.
import { useState } from 'react';
import { stringify } from 'yaml';
import { messageOf } from '../../../sim/base/message-of.ts';
import { durationOrDash as time, number } from '../../../sim/base/wording.ts';
import {
  deliveriesTable,
  kindTables,
  marginInWords,
  missesTable,
  standingsTable,
} from '../../../sim/features/report/tables.ts';
import { sum } from '../../../sim/base/math.ts';
import { withBadges } from '../../../sim/run/badges.ts';
import type { LaneResult, Result } from '../../../sim/run/result.ts';
import { portableRun } from '../../state/portable.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { call } from '../../platform/client.ts';
import { download } from '../../platform/download.ts';
import { Table } from '../../ui/Table.tsx';
import type { RealCheck } from '../../state/checker.ts';
import type { Shown } from '../../state/store.ts';

const MOST_STREAMS = 64;

const attacksAccepted = ({ attacks }: LaneResult) =>
  `${sum(attacks.map(({ accepted }) => accepted))} of ${sum(attacks.map(({ sent }) => sent))}`;

export function ReportDialog({ run, real, onClose }: { run: Shown; real: RealCheck; onClose: () => void }) {
  // The Lab draws a modelled run, but the result must hold the scenario that the user asked for.
  const result: Result = {
    ...run.result,
    scenario: run.scenario,
    wireDigest: real.state === 'confirmed' ? real.wireDigest : null,
  };
  const finished = run.done === 1;
  const badged = withBadges(result);
  const { lanes, verdict, digest } = badged;
  const misses = missesTable(badged);
  const streams = lanes.flatMap(({ label, streams: own }) =>
    own.map((stream) => [label, stream.id, number(stream.sent), time(stream.worstUs), marginInWords(stream)]),
  );
  const save = () => download('result.json', 'application/json', JSON.stringify(result, null, 2));
  const saveScenario = () =>
    download('scenario.yaml', 'application/yaml', stringify({ version: 1, ...portableRun(run).scenario }));
  const [error, setError] = useState<string>();
  // The markup is written here, because a worker that has run a plug-in is trusted only with text.
  const saveReport = () =>
    Promise.all([
      call('lab.report', [result, portableRun(run).scenario!]),
      import('../../../sim/features/report/html.ts'),
    ])
      .then(([report, { toHtml }]) => download('report.html', 'text/html', toHtml(report)))
      .catch((cause: unknown) => setError(`The report could not be made: ${messageOf(cause)}`));
  return (
    <Dialog
      title="Report"
      onClose={onClose}
      actions={
        <>
          <button disabled={!finished} onClick={() => void saveReport()}>
            Save report
          </button>
          <button onClick={saveScenario}>Save scenario</button>
          <button disabled={!finished} onClick={save}>
            Save JSON
          </button>
        </>
      }
    >
      {error && (
        <p className="bad" role="alert">
          {error}
        </p>
      )}
      <p>
        {verdict.headline} {verdict.detail} All figures are simulated.{' '}
        {finished ? (
          <>
            The digest is <code>{digest}</code>.
          </>
        ) : (
          <b>The run is still computing, so they are not final.</b>
        )}
      </p>
      <Table {...standingsTable(badged)} />
      <Table {...deliveriesTable(badged, { 'attacks accepted': attacksAccepted })} />
      {misses.rows.length > 0 && <Table {...misses} />}
      {kindTables(badged).map((table) => (
        <Table key={table.caption} {...table} />
      ))}
      {lanes[0]!.streams.length <= MOST_STREAMS && (
        <Table
          caption="Streams"
          columns={['scheme', 'stream', 'sent', 'worst latency', 'margin']}
          words={[0, 1]}
          rows={streams}
        />
      )}
    </Dialog>
  );
}
