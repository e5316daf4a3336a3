// What has been computed and measured of each paper. The measurements also survive a reload.
import { useState } from 'react';
import { createStore, useStore } from 'zustand';
import { judge, type Finding, type Measured } from '../../../sim/features/papers/judge.ts';
import { claimsOf, type PaperSeries, type Paper } from '../../../sim/features/papers/paper.ts';
import { paperById } from '../../../sim/features/papers/list.ts';
import { call } from '../../platform/client.ts';
import { useComputed } from '../../ui/use-computed.ts';
import { keptOverReload } from '../../platform/kept.ts';

interface PaperResults {
  /** By the id of the claim. */
  findings: Partial<Record<string, Finding>>;
  /** By the id of the plot. */
  plots: Partial<Record<string, PaperSeries[]>>;
  computed?: boolean;
  measured?: Map<string, Measured>;
}

export interface PapersProgress extends PaperResults {
  measuring: boolean;
  error?: string;
  /** Times the paper's comparisons on this machine. */
  measure: () => void;
}

const NO_RESULTS: PaperResults = { findings: {}, plots: {} };

const results = createStore<Partial<Record<string, PaperResults>>>(() => ({}));

function add({ id }: Paper, more: Partial<PaperResults>): void {
  const known = results.getState()[id] ?? NO_RESULTS;
  const findings = { ...known.findings, ...more.findings };
  results.setState({ [id]: { ...known, ...more, findings, plots: { ...known.plots, ...more.plots } } });
}

async function compute(paper: Paper, signal: AbortSignal): Promise<void> {
  if (results.getState()[paper.id]?.computed) return;
  await call('papers.compute', [paper.id], { signal, onProgress: (more) => add(paper, more) });
  add(paper, { computed: true });
}

/** The service takes one call at a time, so the simulations finish first and cannot disturb the times. */
async function measure(paper: Paper, signal: AbortSignal): Promise<void> {
  addMeasured(paper, await call('papers.measure', [paper.id], { signal }));
}

function addMeasured(paper: Paper, measured: Map<string, Measured>): void {
  const benchmarked = claimsOf(paper)
    .filter(({ ours }) => !ours)
    .map((claim) => [claim.id, judge(paper, claim, measured.get(claim.id)!.value)] as const);
  add(paper, { measured, findings: Object.fromEntries(benchmarked) });
}

const reloaded = keptOverReload('papers', () =>
  Object.entries(results.getState()).flatMap(([id, own]) =>
    own?.measured ? { id, times: [...own.measured] } : [],
  ),
);
for (const { id, times } of reloaded ?? []) addMeasured(paperById(id), new Map(times));

/** Computes the paper while it is shown. */
export function usePaper(paper: Paper): PapersProgress {
  const [request, setRequest] = useState<{ paper: Paper }>();
  if (request && request.paper !== paper) setRequest(undefined);
  const computing = useComputed((signal) => compute(paper, signal), [paper]);
  const measuring = useComputed(request && ((signal) => measure(paper, signal)), [request]);
  return {
    ...useStore(results, (all) => all[paper.id] ?? NO_RESULTS),
    measuring: measuring.busy,
    error: measuring.error ?? computing.error,
    measure: () => setRequest({ paper }),
  };
}
