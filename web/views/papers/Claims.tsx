// One section of a paper: each figure beside ours.
import { memo } from 'react';
import { inWords, toleranceOf, type Finding, type Measured } from '../../../sim/features/papers/judge.ts';
import type { Claim, Section } from '../../../sim/features/papers/paper.ts';
import { labAddress } from '../../platform/links/lab-address.ts';
import { Table } from '../../ui/Table.tsx';
import type { PapersProgress } from './store.ts';

const FROM: Record<Claim['from'], string> = {
  scheme: 'from the scheme',
  profile: 'from the profile',
  simulator: 'simulated',
  formula: 'by its formula',
  benchmark: 'measured',
};

const COLUMNS = ['Figure', 'Kind', 'Paper', 'Ours', 'Verdict', 'This machine', 'Run'];

function Verdict({ claim, finding }: { claim: Claim; finding?: Finding }) {
  if (claim.kind === 'input') return <small>Not counted</small>;
  return (
    <>
      {finding && (
        <span className={`spoiler silent ${finding.agrees ? 'good' : 'bad'}`}>{finding.verdict}</span>
      )}
      <small>tolerance: {toleranceOf(claim)!.words}</small>
    </>
  );
}

const Row = memo(function Row({
  claim,
  finding,
  here,
  saysWhere,
}: {
  claim: Claim;
  finding?: Finding;
  here?: Measured;
  saysWhere: boolean;
}) {
  const { id, title, kind, unit, published, erratum, note, run, where } = claim;
  const remarks = [note, finding?.remark].filter(Boolean).join(' ');
  const waiting = claim.ours ? 'computing…' : 'not measured';
  return (
    <tr data-claim={id}>
      <th scope="row" className="words">
        {title}
        {erratum && (
          <small>
            <b>Erratum.</b> {erratum.reason}
          </small>
        )}
        {saysWhere && run && where && <small>In its run, see {where}.</small>}
        {remarks && <small className="spoiler silent">{remarks}</small>}
      </th>
      <td className="words" data-name="Kind">
        <span className={`papers-kind papers-${kind}`}>{kind}</span>
      </td>
      <td data-name="Paper">
        {inWords(published, unit)}
        {claim.implied && <small>not printed</small>}
        {erratum && <small>corrected: {inWords(erratum.value, unit)}</small>}
      </td>
      <td data-name="Ours">
        {finding && <b className="spoiler silent">{inWords(finding.ours, unit)}</b>}
        {finding?.ours !== null && <small>{finding ? FROM[claim.from] : waiting}</small>}
      </td>
      <td className="words" data-name="Verdict">
        <Verdict {...{ claim, finding }} />
      </td>
      <td data-name={claim.here && 'This machine'}>
        {here && <span className="spoiler silent">{inWords(here.value, unit)}</span>}
        {claim.here && <small>{here ? here.backEnds.join(', ') || 'C core' : 'not measured'}</small>}
      </td>
      <td data-name={where && 'Run'}>
        {run && where && (
          <a
            href={labAddress({ name: run.name, scenario: run.scenario })}
            aria-label={`Open the run of ${title}, and see ${where}`}
          >
            Open
          </a>
        )}
      </td>
    </tr>
  );
});

export function Claims({
  section: { title, note, claims },
  progress,
}: {
  section: Section;
  progress: PapersProgress;
}) {
  // Where to look in the Lab is said once for the section if it is the same for every claim.
  const places = [...new Set(claims.flatMap(({ run, where }) => (run && where) ?? []))];
  return (
    <section className="card papers-claims" aria-label={title}>
      <h2>{title}</h2>
      <p>
        {note} {places.length === 1 && `In each run, see ${places[0]!}.`}
      </p>
      <Table columns={COLUMNS} words={[0, 1, 4]}>
        {claims.map((claim) => (
          <Row
            key={claim.id}
            claim={claim}
            saysWhere={places.length > 1}
            finding={progress.findings[claim.id]}
            here={progress.measured?.get(claim.id)}
          />
        ))}
      </Table>
    </section>
  );
}
