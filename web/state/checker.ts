// Repeats the Lab's run with real cryptography, in a worker of its own.
import { backEndChoice } from '../platform/tokens/back-end.ts';
import type { Supplies } from '../platform/tokens/real-run.ts';
import type { LabRequest } from '../platform/workers/lab-service.ts';
import { lazyWorker } from '../platform/workers/spawn.ts';

/** The real run waits for a slider to come to rest. */
const DELAY_MS = 400;

export type RealCheck = { supplies?: Supplies } & (
  | { state: 'off' }
  | { state: 'running'; done: number }
  | { state: 'confirmed' | 'differs'; digest: string; wireDigest: string }
);

export class Checker {
  private readonly worker;
  /** Counts the runs asked for, so that one can tell when it has been overtaken. */
  private generation = 0;
  private busy = false;

  constructor(onCrash: (cause: string) => void) {
    this.worker = lazyWorker((cause) => {
      this.busy = false;
      onCrash(cause);
    });
  }

  /** Abandons the run under way. The worker keeps its keys and tokens for the next. */
  cancel(): void {
    this.generation++;
    if (this.busy) void this.worker().lab.restReal();
    this.busy = false;
  }

  stop(): void {
    this.cancel();
    this.worker.stop();
  }

  /** Starts once the modelled run has its digest. */
  async repeat(
    request: LabRequest,
    modelledDigest: () => string | undefined,
    report: (real: RealCheck) => void,
  ) {
    this.cancel();
    const { generation } = this;
    const current = () => generation === this.generation;
    do await new Promise((resolve) => setTimeout(resolve, DELAY_MS));
    while (current() && modelledDigest() === undefined);
    if (!current()) return;
    this.busy = true;
    await this.worker().lab.startReal(request, backEndChoice.getState());
    let shown = '';
    while (current()) {
      const { result, done, supplies } = await this.worker().lab.advanceReal();
      const news = JSON.stringify([done, supplies.notice, supplies.adapter]);
      if (!current() || news === shown) continue;
      shown = news;
      if (done < 1) report({ state: 'running', done, supplies });
      else {
        const state = result.digest === modelledDigest() ? 'confirmed' : 'differs';
        report({ state, digest: result.digest, wireDigest: result.wireDigest!, supplies });
        this.cancel();
      }
    }
  }
}
