// Runs the Bench's token factory and measures its throughput curves.
import type { Adapter, Gpu } from '../../../../shaders/index.ts';
import type { BackEnd, Machine, Maker } from '../../../auth/supply/machine.ts';
import { messageOf } from '../../../base/message-of.ts';
import { haaStages, STAGES, type HaaStage } from './stages.ts';
import { climb, type ThroughputPoint } from './throughput.ts';
import { TokenFactory } from './token-factory.ts';

const STEP_MS = 20;
/** Browsers slow down a hidden tab's timers. The factory does not catch up on the time that it missed. */
const LONGEST_STEP_MS = 250;

export interface FactorySettings {
  messagesPerS: number;
  backEnd: BackEnd;
}

export interface GpuState {
  adapter?: Adapter;
  /** Why the GPU's curves are missing or incomplete. */
  notice?: string;
}

export class BenchService {
  private readonly machine: Machine;
  private factory?: TokenFactory;
  private gpu?: Gpu;

  constructor(
    machine: Machine,
    private readonly sleep: (ms: number) => Promise<void>,
  ) {
    // The factory and the curves share one device, so that the kernels compile once.
    let device: Promise<Gpu> | undefined;
    const openGpu = () =>
      (device ??= machine.openGpu().then((gpu) => {
        void gpu.lost.then(() => (device = undefined));
        return gpu;
      }));
    this.machine = { ...machine, openGpu };
  }

  /** Runs the factory for about `forMs`, and returns how long it really ran. */
  async runFactory({ messagesPerS, backEnd }: FactorySettings, forMs: number) {
    const { nowMs } = this.machine;
    const factory = (this.factory ??= new TokenFactory(this.machine));
    factory.signer.backEnd = backEnd;
    let ranMs = 0;
    for (let last = nowMs(); ranMs < forMs;) {
      await this.sleep(STEP_MS);
      const stepMs = Math.min(LONGEST_STEP_MS, nowMs() - last);
      last = nowMs();
      factory.step((messagesPerS * stepMs) / 1000);
      ranMs += stepMs;
    }
    return { ranMs, status: factory.status };
  }

  /** Resolves once the factory's last batch is done. */
  async pauseFactory(): Promise<void> {
    this.factory?.pool.pause();
    await this.factory?.pool.nextBatch();
  }

  /** Answers no sooner than `leastMs` from now. */
  async openGpu(leastMs: number): Promise<GpuState> {
    const least = this.sleep(leastMs);
    try {
      this.gpu = await this.machine.openGpu();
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
    const { core, nowMs } = this.machine;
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
