// Do the published results hold? One paper at a time, with its figures beside ours.
import { useEffect, useRef } from 'react';
import { z } from 'zod';
import { summaryOf } from '../../../sim/features/papers/judge.ts';
import { paperById, PAPERS } from '../../../sim/features/papers/list.ts';
import { claimsOf, type Paper } from '../../../sim/features/papers/paper.ts';
import { HOST } from '../../platform/host.ts';
import type { LabStore } from '../../state/store.ts';
import { ContentsSidebar, ContentsMenu } from '../../ui/Contents.tsx';
import { addressOf } from '../../platform/router.ts';
import { ErrorMessage } from '../../ui/ErrorMessage.tsx';
import { Claims } from './Claims.tsx';
import './papers.css';
import { PlotCard } from './PlotCard.tsx';
import { usePaper, type PapersProgress } from './store.ts';

const PAGES = PAPERS.map(({ id, name, citation }) => ({ id, name, note: citation }));

const KINDS = {
  input: 'A measurement that our profiles are built from. Showing it again proves nothing.',
  derived: 'It follows from sizes or formulas, and must match the paper or its erratum.',
  predicted: 'We compute it from other inputs, so it may disagree.',
};

function statusOf(paper: Paper, { findings, computed }: PapersProgress): string {
  const found = claimsOf(paper).flatMap(({ id }) => findings[id] ?? []);
  return computed ? summaryOf(found) : 'Computing our figures…';
}

function Measuring({ measuring, measured, measure }: PapersProgress) {
  return (
    <div className="papers-measure">
      <button aria-disabled={measuring} onClick={measuring ? undefined : measure}>
        {measuring ? 'Measuring…' : measured ? 'Measure again' : 'Measure this machine'}
      </button>
      <p>
        {measured ? `Best times on one core in ${HOST.browser}.` : 'Times the same schemes on one core.'} GPUs
        are timed in <a href={addressOf('bench')}>Bench</a>.
      </p>
    </div>
  );
}

export const addressSchema = z
  .object({ detail: z.string().default(PAPERS[0]!.id) })
  .transform(({ detail }) => paperById(detail));

export default function Papers({ lab, address: paper }: { lab: LabStore; address: Paper }) {
  const own = usePaper(paper);
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    main.current!.scrollTo(0, 0);
  }, [paper]);
  useEffect(() => (own.measuring ? lab.hold() : undefined), [lab, own.measuring]);
  return (
    <>
      <ContentsSidebar title="Papers" view="papers" pages={PAGES} current={paper.id}>
        <h2>Kinds of figure</h2>
        <dl>
          {Object.entries(KINDS).map(([kind, meaning]) => (
            <div key={kind}>
              <dt className={`papers-kind papers-${kind}`}>{kind}</dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
      </ContentsSidebar>
      <main className="papers" ref={main}>
        <header>
          <div>
            <ContentsMenu label="Paper" view="papers" pages={PAGES} current={paper.id} />
            <h1>{paper.name}</h1>
            <p className="papers-status spoiler" role="status">
              {statusOf(paper, own)}
            </p>
            <p>{paper.setUp}</p>
            {own.error && (
              <ErrorMessage remedies={[{ label: 'Reload', act: () => location.reload() }]}>
                {own.error}
              </ErrorMessage>
            )}
          </div>
          <Measuring {...own} />
        </header>
        <div className="papers-plots">
          {paper.plots.map((plot) => (
            <PlotCard key={`${paper.id}/${plot.id}`} plot={plot} lines={own.plots[plot.id]} />
          ))}
        </div>
        {paper.sections.map((section) => (
          <Claims key={section.title} section={section} progress={own} />
        ))}
        {paper.errata.length > 0 && (
          <section className="card papers-claims" aria-label="Other errata">
            <h2>Other errata</h2>
            <ul>
              {paper.errata.map((erratum) => (
                <li key={erratum}>{erratum}</li>
              ))}
            </ul>
          </section>
        )}
      </main>
    </>
  );
}
