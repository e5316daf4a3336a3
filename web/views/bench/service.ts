// The Bench's side of a worker. The factory stands still while the curves are measured.
import type { Adapter, Gpu } from '../../../shaders/index.ts';
import type { BackEnd, Machine, Maker } from '../../../sim/auth/supply/machine.ts';
import { messageOf } from '../../../sim/base/message-of.ts';
import { bench, type BenchOptions, type BenchResult } from '../../../sim/features/bench/index.ts';
import { haaStages, STAGES, type HaaStage } from '../../../sim/features/bench/haa/stages.ts';
import type { BenchMachine } from '../../../sim/features/bench/suites/suite.ts';
import { climb, type ThroughputPoint } from '../../../sim/features/bench/haa/throughput.ts';
import { TokenFactory } from '../../../sim/features/bench/haa/token-factory.ts';
import { thisMachine } from '../../platform/tokens/machine.ts';
import { HOST } from '../../platform/host.ts';

const STEP_MS = 20;
/** A hidden tab's timers are slowed, and what it missed is not made up for. */
const LONGEST_STEP_MS = 250;

export interface FactorySettings {
  messagesPerS: number;
  backEnd: BackEnd;
}

export interface GpuState {
  adapter?: Adapter;
  /** Why the GPU has no curves, or not all. */
  notice?: string;
}

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

export class BenchService {
  /** The factory and the curves share one device, so that the kernels compile once. */
  private device?: Promise<Gpu>;
  private readonly machine = thisMachine().then((machine): Machine => ({
    ...machine,
    openGpu: () =>
      (this.device ??= machine.openGpu().then((gpu) => {
        void gpu.lost.then(() => (this.device = undefined));
        return gpu;
      })),
  }));
  private factory?: TokenFactory;
  private gpu?: Gpu;

  async runSuites(
    options: BenchOptions | undefined,
    timePage: BenchMachine['timePage'],
  ): Promise<BenchResult> {
    const loadPeers = async () => (await import('./peers.ts')).loadPeers();
    return bench({ ...(await this.machine), loadPeers, timePage }, HOST, options);
  }

  /** Runs the factory for about `forMs`, and says how long that really was. */
  async runFactory({ messagesPerS, backEnd }: FactorySettings, forMs: number) {
    const machine = await this.machine;
    const factory = (this.factory ??= new TokenFactory(machine));
    factory.mill.backEnd = backEnd;
    let ranMs = 0;
    for (let last = performance.now(); ranMs < forMs;) {
      await pause(STEP_MS);
      const stepMs = Math.min(LONGEST_STEP_MS, performance.now() - last);
      last = performance.now();
      factory.step((messagesPerS * stepMs) / 1000);
      ranMs += stepMs;
    }
    return { ranMs, status: factory.status };
  }

  /** Settles once the factory's last batch is done. */
  async restFactory(): Promise<void> {
    this.factory?.pool.rest();
    await this.factory?.pool.nextBatch();
  }

  /** Answers no sooner than `leastMs` from now. */
  async openGpu(leastMs: number): Promise<GpuState> {
    const least = pause(leastMs);
    try {
      this.gpu = await (await this.machine).openGpu();
      return { adapter: this.gpu.adapter };
    } catch (error) {
      this.gpu = undefined;
      return { adapter: undefined, notice: messageOf(error) };
    } finally {
      await least;
    }
  }

  /** Measures every curve. Returns why the GPU's are incomplete, if it failed. */
  async measure(
    report: (maker: Maker, stage: HaaStage, point: ThroughputPoint) => unknown,
  ): Promise<string | undefined> {
    const { core, nowMs } = await this.machine;
    const caseOf = haaStages(core);
    async function curves(maker: Maker, gpu?: Gpu) {
      for (const stage of STAGES) {
        for await (const point of climb((batch) => caseOf(stage, batch, gpu), nowMs)) {
          await report(maker, stage, point);
        }
      }
    }
    await curves('wasm');
    try {
      if (this.gpu) await curves('gpu', this.gpu);
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  }
}
