// Repeats the Lab's run with real cryptography, and checks that it gives the modelled run's digest.
import { createStore } from 'zustand';
import type { BackEnd } from '../../sim/auth/supply/machine.ts';
import type { Supplies } from '../../sim/features/lab/real-service.ts';
import type { LabRequest } from '../../sim/features/lab/service.ts';
import { call, stopWorkers } from '../platform/client.ts';
import { keptOverReload } from '../platform/kept.ts';

/** The real run waits this long, in case a slider is still moving. */
const DELAY_MS = 400;

export type RealCheck = { supplies?: Supplies } & (
  | { state: 'off' }
  | { state: 'running'; done: number }
  | { state: 'confirmed' | 'differs'; digest: string; wireDigest: string }
);

/** The back end that makes the tokens of real runs. */
export const backEndChoice = createStore<BackEnd>((_, get) => keptOverReload('back-end', get) ?? 'auto');

export interface RealRunListener {
  /** It is undefined until the modelled run has ended. */
  modelledDigest(): string | undefined;
  onCheck(real: RealCheck): void;
  onError(error: unknown): void;
}

export class RealRun {
  private controller = new AbortController();

  constructor(private readonly listener: RealRunListener) {}

  /** Replaces the run under way, if there is a `request`. One that is `held` is reported as running, and not begun. */
  start(request: LabRequest | undefined, held: boolean): void {
    this.cancel();
    this.listener.onCheck(request ? { state: 'running', done: 0 } : { state: 'off' });
    if (!request || held) return;
    const { signal } = (this.controller = new AbortController());
    this.check(request, signal).catch((error: unknown) => signal.aborted || this.listener.onError(error));
  }

  /** The worker keeps its keys and tokens. */
  cancel(): void {
    this.controller.abort();
  }

  /** Ends the worker too, which frees its cores and its GPU at once. */
  stop(): void {
    this.cancel();
    stopWorkers('real');
  }

  private async check(request: LabRequest, signal: AbortSignal): Promise<void> {
    const { listener } = this;
    do await new Promise((resolve) => setTimeout(resolve, DELAY_MS));
    while (!signal.aborted && listener.modelledDigest() === undefined);
    let shown = '';
    function onProgress(done: number, supplies: Supplies): void {
      const visible = JSON.stringify([done, supplies.notice, supplies.adapter]);
      if (visible !== shown) listener.onCheck({ state: 'running', done, supplies });
      shown = visible;
    }
    const real = await call('real.run', [request, backEndChoice.getState()], { signal, onProgress });
    listener.onCheck({ state: real.digest === listener.modelledDigest() ? 'confirmed' : 'differs', ...real });
  }
}
