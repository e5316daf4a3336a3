// Repeats the Lab's run with real cryptography, and checks that it gives the modelled run's digest.
import { createStore } from 'zustand';
import type { BackEnd } from '../../sim/auth/supply/machine.ts';
import type { Supplies } from '../../sim/features/lab/real-service.ts';
import type { LabRequest } from '../../sim/features/lab/service.ts';
import { call } from '../platform/client.ts';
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

/** Starts once the modelled run has a digest. If it is cancelled, its worker keeps its keys and tokens. */
export async function checkForReal(
  request: LabRequest,
  modelledDigest: () => string | undefined,
  signal: AbortSignal,
  report: (real: RealCheck) => void,
): Promise<void> {
  do await new Promise((resolve) => setTimeout(resolve, DELAY_MS));
  while (!signal.aborted && modelledDigest() === undefined);
  let shown = '';
  function onProgress(done: number, supplies: Supplies): void {
    const visible = JSON.stringify([done, supplies.notice, supplies.adapter]);
    if (visible !== shown) report({ state: 'running', done, supplies });
    shown = visible;
  }
  const real = await call('real.run', [request, backEndChoice.getState()], { signal, onProgress });
  report({ state: real.digest === modelledDigest() ? 'confirmed' : 'differs', ...real });
}
