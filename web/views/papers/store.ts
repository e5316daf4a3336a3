// What has been computed and measured of each paper. It is kept while the page lasts.
import { proxy, type Remote } from 'comlink';
import { createStore } from 'zustand';
import { messageOf } from '../../../sim/base/message-of.ts';
import { judge, type Finding, type Measured } from '../../../sim/features/papers/judge.ts';
import { claimsOf, type PaperSeries, type Paper } from '../../../sim/features/papers/paper.ts';
import { lazily } from '../../platform/workers/spawn.ts';
import type { News, PapersService } from './service.ts';

export interface PapersProgress {
  /** By claim, and by plot. */
  findings: Partial<Record<string, Finding>>;
  plots: Partial<Record<string, PaperSeries[]>>;
  computed?: boolean;
  measuring?: boolean;
  measured?: Map<string, Measured>;
  error?: string;
}

export const NOTHING: PapersProgress = { findings: {}, plots: {} };

export const progress = createStore<Partial<Record<string, PapersProgress>>>(() => ({}));

function change({ id }: Paper, next: (now: PapersProgress) => Partial<PapersProgress>): void {
  const now = progress.getState()[id] ?? NOTHING;
  progress.setState({ [id]: { ...now, ...next(now) } });
}

const fail = (paper: Paper, cause: unknown) =>
  change(paper, () => ({ error: messageOf(cause), measuring: false }));

let computing: Promise<void> = Promise.resolve();

const worker = lazily<Remote<PapersService>>(
  () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
);

/** Computes the paper until the function that it returns is called. */
export function show(paper: Paper): () => void {
  const hear = (news: News) =>
    change(paper, ({ findings, plots }) =>
      'finding' in news
        ? { findings: { ...findings, [news.finding.id]: news.finding } }
        : { plots: { ...plots, [news.plot]: news.lines } },
    );
  if (!progress.getState()[paper.id]?.computed) {
    change(paper, () => ({ error: undefined }));
    computing = worker()
      .compute(paper.id, proxy(hear))
      .then(
        () => change(paper, () => ({ computed: true })),
        (cause: unknown) => fail(paper, cause),
      );
  }
  return () => {
    worker.stop();
    computing = Promise.resolve();
    change(paper, () => ({ measuring: false }));
  };
}

/** Waits for the simulations, which would otherwise disturb the times. */
export function measureHere(paper: Paper): void {
  change(paper, () => ({ measuring: true, error: undefined }));
  function keep(measured: Map<string, Measured>): void {
    const benchmarked = claimsOf(paper)
      .filter(({ ours }) => !ours)
      .map((claim) => [claim.id, judge(paper, claim, measured.get(claim.id)!.value)] as const);
    change(paper, ({ findings }) => ({
      measuring: false,
      measured,
      findings: { ...findings, ...Object.fromEntries(benchmarked) },
    }));
  }
  computing.then(() => worker().measure(paper.id)).then(keep, (cause: unknown) => fail(paper, cause));
}
