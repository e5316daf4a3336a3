// Computes a paper's claims and plots for the page.
import { loadCore } from '../../../wasm/index.ts';
import { newRunner } from './experiment.ts';
import { measure } from './here.ts';
import { examine } from './index.ts';
import type { Finding, Measured } from './judge.ts';
import { paperById } from './list.ts';
import { claimsOf, type PaperSeries } from './paper.ts';

type Report = (more: {
  findings?: Record<string, Finding>;
  plots?: Record<string, PaperSeries[]>;
}) => unknown;

export class PapersService {
  constructor(private readonly nowMs: () => number) {}

  /** Reports each claim and plot when it is ready, the quick ones first. */
  async compute(id: string, report: Report): Promise<void> {
    const paper = paperById(id);
    const runner = newRunner(await loadCore());
    for (const slow of [false, true]) {
      for (const claim of claimsOf(paper).filter(({ ours, run }) => ours && (run?.slow ?? false) === slow))
        await report({ findings: { [claim.id]: await examine(paper, claim, runner) } });
      for (const plot of paper.plots.filter((one) => (one.slow ?? false) === slow))
        await report({ plots: { [plot.id]: await plot.lines(runner) } });
    }
  }

  async measure(id: string): Promise<Map<string, Measured>> {
    return measure(paperById(id), await loadCore(), this.nowMs);
  }
}
