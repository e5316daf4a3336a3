// The Bench's state. It outlives the view, so that a finished measurement is still there on the next visit.
import { createStore } from 'zustand';
import type { Maker } from '../../../sim/auth/supply/machine.ts';
import { messageOf } from '../../../sim/base/message-of.ts';
import type { BenchOptions } from '../../../sim/features/bench/index.ts';
import type { Curves } from '../../../sim/features/bench/haa/machine-profile.ts';
import type { FactorySettings, GpuState } from '../../../sim/features/bench/haa/service.ts';
import type { FactoryStatus } from '../../../sim/features/bench/haa/token-factory.ts';
import { call, onCrash, stopWorkers } from '../../platform/client.ts';
import { keptOverReload } from '../../platform/kept.ts';

const SAMPLE_MS = 100;
export const HISTORY_S = 20;
/** The factory runs while the kernels compile, and for at least this long, before the curves are measured. */
const FIRST_FILL_MS = 2500;

export interface Sample extends FactoryStatus {
  /** How long the factory has run. */
  timeS: number;
}

export interface BenchState extends GpuState, FactorySettings {
  phase: 'idle' | 'opening' | 'measuring' | 'measured';
  curves: Record<Maker, Curves>;
  factoryOn: boolean;
  history: Sample[];
  error?: string;
}

const noCurves = (): Curves => ({ offline: [], online: [], verify: [] });
const unmeasured = () => ({ curves: { gpu: noCurves(), wasm: noCurves() }, notice: undefined });

const reloaded = keptOverReload('factory', (): FactorySettings => {
  const { messagesPerS, backEnd } = benchStore.getState();
  return { messagesPerS, backEnd };
});

export const benchStore = createStore<BenchState>(() => ({
  ...unmeasured(),
  phase: 'idle',
  messagesPerS: 300,
  backEnd: 'auto',
  ...reloaded,
  factoryOn: false,
  history: [],
}));
const { getState, setState } = benchStore;

/** It cancels the factory and the curves. */
let controller = new AbortController();
let factoryLoop: Promise<void> | undefined;
let suitesRunning = 0;

/** Ends the worker, which frees the cores and the GPU at once. */
function halt(): void {
  controller.abort();
  controller = new AbortController();
  stopWorkers('bench');
  factoryLoop = undefined;
  setState({ history: [] });
  if (getState().phase !== 'measured') setState({ ...unmeasured(), phase: 'idle' });
}

function fail(error: unknown): void {
  halt();
  setState({ error: messageOf(error), factoryOn: false });
}
onCrash('bench', fail);

function start(task: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const { signal } = controller;
  return task(signal).catch((error: unknown) => (signal.aborted ? undefined : fail(error)));
}

const factoryMayRun = () => getState().factoryOn && getState().phase !== 'measuring' && suitesRunning === 0;

async function runFactory(signal: AbortSignal): Promise<void> {
  while (factoryMayRun()) {
    const { messagesPerS, backEnd, history } = getState();
    const settings = { messagesPerS, backEnd };
    const { ranMs, status } = await call('bench.runFactory', [settings, SAMPLE_MS], { signal });
    const timeS = (history.at(-1)?.timeS ?? 0) + ranMs / 1000;
    setState({ history: [...history.filter((old) => old.timeS >= timeS - HISTORY_S), { ...status, timeS }] });
  }
  await call('bench.pauseFactory', [], { signal });
  factoryLoop = undefined;
  changeFactory();
}

/** Changes the factory's settings, and starts it if it may run. */
export function changeFactory(changes: Partial<FactorySettings & { factoryOn: boolean }> = {}): void {
  setState(changes);
  if (factoryMayRun()) factoryLoop ??= start(runFactory);
}

export function measureCurves(): void {
  if (suitesRunning > 0) return;
  setState({ ...unmeasured(), phase: 'opening', error: undefined });
  void start(async (signal) => {
    const filling = getState().factoryOn && getState().history.length === 0;
    const gpu = await call('bench.openGpu', [filling ? FIRST_FILL_MS : 0], { signal });
    setState({ ...gpu, phase: 'measuring' });
    await factoryLoop;
    const notice = await call('bench.measure', [], {
      signal,
      onProgress: (maker, stage, point) =>
        setState(({ curves }) => ({
          curves: { ...curves, [maker]: { ...curves[maker], [stage]: [...curves[maker][stage], point] } },
        })),
    });
    setState({ phase: 'measured', notice: notice ?? gpu.notice });
    changeFactory();
  });
}

/** Runs the factory and the curves until the returned function is called. If `idle`, the user starts them. */
export function showLive(idle: boolean): () => void {
  changeFactory({ factoryOn: !idle });
  if (!idle && getState().phase === 'idle') measureCurves();
  return () => {
    setState({ factoryOn: false });
    halt();
  };
}

/** The suites run in a worker of their own, while the factory and the curves are stopped. */
export async function runSuites(options?: BenchOptions, signal = new AbortController().signal) {
  suitesRunning++;
  halt();
  try {
    // The worker reports when it has reached the suite that only the page can time, and waits for the timings.
    const onProgress = async (quick: boolean, ids: string[]) =>
      (await import('./page-timing.ts')).timePage(quick, ids, signal);
    return await call('suites.run', [options], { signal, onProgress });
  } finally {
    if (--suitesRunning === 0) stopWorkers('suites');
    changeFactory();
  }
}
