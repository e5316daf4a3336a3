// Computes a paper's claims and plots, off the page's thread.
import { measure } from '../../../sim/features/papers/here.ts';
import { examine } from '../../../sim/features/papers/index.ts';
import type { Finding, Measured } from '../../../sim/features/papers/judge.ts';
import { paperById } from '../../../sim/features/papers/list.ts';
import { claimsOf, type PaperSeries } from '../../../sim/features/papers/paper.ts';
import { newRunner } from '../../../sim/features/papers/experiment.ts';
import { loadCore } from '../../../wasm/index.ts';

export type News = { finding: Finding } | { plot: string; lines: PaperSeries[] };

export class PapersService {
  /** Tells of the quick claims and plots first. */
  async compute(id: string, tell: (news: News) => unknown): Promise<void> {
    const paper = paperById(id);
    const runner = newRunner(await loadCore());
    const told: unknown[] = [];
    for (const slow of [false, true]) {
      for (const claim of claimsOf(paper).filter(({ ours, run }) => ours && (run?.slow ?? false) === slow))
        told.push(tell({ finding: await examine(paper, claim, runner) }));
      for (const plot of paper.plots.filter((one) => (one.slow ?? false) === slow))
        told.push(tell({ plot: plot.id, lines: await plot.lines(runner) }));
    }
    // News travels on a channel of its own, and must not arrive after the end.
    await Promise.all(told);
  }

  async measure(id: string): Promise<Map<string, Measured>> {
    return measure(paperById(id), await loadCore(), () => performance.now());
  }
}
