// The Bench's state. It outlives the view, so that a finished measurement is there on the next visit.
import { proxy, type Remote } from 'comlink';
import { createStore } from 'zustand';
import type { Maker } from '../../../sim/auth/supply/machine.ts';
import { messageOf } from '../../../sim/base/message-of.ts';
import type { BenchOptions, BenchResult } from '../../../sim/features/bench/index.ts';
import type { Curves } from '../../../sim/features/bench/haa/machine-profile.ts';
import type { FactoryStatus } from '../../../sim/features/bench/haa/token-factory.ts';
import { lazily } from '../../platform/workers/spawn.ts';
import type { BenchService, FactorySettings, GpuState } from './service.ts';

const SAMPLE_MS = 100;
export const HISTORY_S = 20;
/** The factory has the machine while the kernels compile, and for at least this long. */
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

const spawn = (onCrash?: (cause: string) => void) =>
  lazily<Remote<BenchService>>(
    () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
    onCrash,
  );

class BenchStore {
  readonly state = createStore<BenchState>(() => ({
    ...unmeasured(),
    phase: 'idle',
    messagesPerS: 300,
    backEnd: 'auto',
    factoryOn: false,
    history: [],
  }));
  private readonly worker = spawn((cause) => this.fail(cause));
  private shown = false;
  private suitesRunning = 0;
  private suitesDone: Promise<unknown> = Promise.resolve();
  /** The factory's loop, while it runs. */
  private turning?: Promise<void>;

  /** Until the returned function is called, the view has the machine. If `idle`, it waits to be told to start. */
  show(idle: boolean): () => void {
    this.shown = true;
    this.set({ factoryOn: !idle });
    if (!idle && this.state.getState().phase === 'idle') this.measure();
    this.turn();
    return () => {
      this.shown = false;
      this.halt();
    };
  }

  change(changes: Partial<FactorySettings & { factoryOn: boolean }>): void {
    this.set(changes);
    this.turn();
  }

  measure(): void {
    if (this.suitesRunning > 0) return;
    this.set({ ...unmeasured(), phase: 'opening', error: undefined });
    this.measureCurves().catch((error: unknown) => this.fail(error));
  }

  /** Runs the suites in a worker of their own, one call at a time, with the view's work stopped. */
  async runSuites(options?: BenchOptions, signal = new AbortController().signal): Promise<BenchResult> {
    this.suitesRunning++;
    this.halt();
    const worker = spawn();
    const result = this.suitesDone.then(
      () =>
        new Promise<BenchResult>((resolve, reject) => {
          signal.throwIfAborted();
          signal.addEventListener('abort', () => reject(signal.reason as Error));
          const timePage = async (quick: boolean) =>
            (await import('./page-timing.ts')).timePage(quick, signal);
          worker().runSuites(options, proxy(timePage)).then(resolve, reject);
        }),
    );
    this.suitesDone = result.catch(() => undefined);
    try {
      return await result;
    } finally {
      worker.stop();
      this.suitesRunning--;
      this.turn();
    }
  }

  private set(changes: Partial<BenchState>): void {
    this.state.setState(changes);
  }

  private halt(): void {
    this.worker.stop();
    this.turning = undefined;
    this.set({ history: [] });
    if (this.state.getState().phase !== 'measured') this.set({ ...unmeasured(), phase: 'idle' });
  }

  private fail(cause: unknown): void {
    this.halt();
    this.set({ error: messageOf(cause), factoryOn: false });
  }

  private async measureCurves(): Promise<void> {
    const service = this.worker();
    const filling = this.state.getState().factoryOn && this.state.getState().history.length === 0;
    this.set(await service.openGpu(filling ? FIRST_FILL_MS : 0));
    this.set({ phase: 'measuring' });
    await this.turning;
    const notice = await service.measure(
      proxy((maker, stage, point) => {
        const { curves } = this.state.getState();
        const grown = { ...curves[maker], [stage]: [...curves[maker][stage], point] };
        this.set({ curves: { ...curves, [maker]: grown } });
      }),
    );
    this.set({ phase: 'measured', notice: notice ?? this.state.getState().notice });
    this.turn();
  }

  private get factoryMayRun(): boolean {
    const { factoryOn, phase } = this.state.getState();
    return factoryOn && phase !== 'measuring' && this.shown && this.suitesRunning === 0;
  }

  private turn(): void {
    if (this.turning || !this.factoryMayRun) return;
    this.turning = this.runFactory().then(
      () => {
        this.turning = undefined;
        this.turn();
      },
      (error: unknown) => this.fail(error),
    );
  }

  private async runFactory(): Promise<void> {
    while (this.factoryMayRun) {
      const { messagesPerS, backEnd } = this.state.getState();
      const { ranMs, status } = await this.worker().runFactory({ messagesPerS, backEnd }, SAMPLE_MS);
      const { history } = this.state.getState();
      const timeS = (history.at(-1)?.timeS ?? 0) + ranMs / 1000;
      this.set({
        history: [...history.filter((old) => old.timeS >= timeS - HISTORY_S), { ...status, timeS }],
      });
    }
    await this.worker().restFactory();
  }
}

export const benchStore = new BenchStore();
