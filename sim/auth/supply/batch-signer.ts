// Makes batches of RSA-FDH signatures on the chosen back end. Whatever goes wrong with the GPU, the batch in
// hand is made again in WebAssembly, and so is every later one.
import type { Adapter, Gpu } from '../../../shaders/index.ts';
import type { RsaPrivateKey } from '../../../wasm/index.ts';
import { messageOf } from '../../base/message-of.ts';
import type { Bytes } from '../../base/bytes.ts';
import { signOnGpu } from './gpu-signing.ts';
import type { BackEnd, Machine, Maker } from './machine.ts';
import type { TokenRequest } from './token-request.ts';
import { Speeds } from './speeds.ts';

export interface SignerStatus {
  adapter?: Adapter;
  /** Who has the batch in hand, or had the last. */
  maker: Maker;
  /** Why WebAssembly is doing work that the GPU was wanted for. */
  notice?: string;
  /** Measured, at the modulus size of the latest batch. */
  perS: Record<Maker, number | undefined>;
}

interface Options {
  backEnd: BackEnd;
  /** A software adapter takes the page's own cores for seconds, so `auto` times one only if it is asked to. */
  timeSoftware?: boolean;
}

export class BatchSigner {
  backEnd: BackEnd;
  private maker: Maker = 'wasm';
  private adapter?: Adapter;
  private gpu?: Gpu;
  private finding?: Promise<Adapter>;
  private opening?: Promise<void>;
  private failure?: string;
  private unsupportedBits?: number;
  private readonly speeds = new Map<number, Speeds>();
  private latest = new Speeds();

  constructor(
    private readonly machine: Machine,
    private readonly options: Options,
  ) {
    this.backEnd = options.backEnd;
  }

  get status(): SignerStatus {
    const { adapter, maker, latest, unsupportedBits } = this;
    const unsupported = unsupportedBits && `The GPU kernels do not take ${unsupportedBits}-bit moduli.`;
    return {
      adapter,
      maker,
      notice: this.backEnd === 'wasm' ? undefined : (this.failure ?? (unsupported || undefined)),
      perS: { gpu: latest.perS('gpu'), wasm: latest.perS('wasm') },
    };
  }

  /** Makes one batch: the values of as many of the first orders as suit the back end. All are under `key`. */
  async make(
    key: RsaPrivateKey,
    orders: readonly TokenRequest[],
  ): Promise<{ maker: Maker; values: Bytes[] }> {
    const { core, nowMs, signOnCpu } = this.machine;
    const bits = 8 * key.publicKey.n.length;
    const speeds = (this.latest = this.speeds.get(bits) ?? new Speeds());
    this.speeds.set(bits, speeds);
    const batch = async (maker: Maker, sign: (messages: Bytes[]) => Promise<Bytes[]>) => {
      this.maker = maker;
      const since = nowMs();
      const values = await sign(orders.slice(0, speeds.batchItems(maker)).map(({ message }) => message()));
      speeds.record(maker, values.length, nowMs() - since);
      return { maker, values };
    };

    const gpu = await this.usableGpu(bits);
    if (gpu && (this.backEnd === 'gpu' || speeds.faster(orders.length) === 'gpu')) {
      try {
        return await batch('gpu', (messages) => signOnGpu(core, gpu, key, messages));
      } catch (error) {
        this.giveUp(error);
      }
    }
    return batch('wasm', (messages) => signOnCpu(key, messages));
  }

  /** `auto` does not wait for the kernels to compile. */
  private async usableGpu(bits: number): Promise<Gpu | undefined> {
    if (this.backEnd === 'wasm' || this.failure !== undefined) return undefined;
    const opened = this.open().catch((error: unknown) => this.giveUp(error));
    if (this.backEnd === 'gpu') await opened;
    this.unsupportedBits = this.gpu?.supports(bits) === false ? bits : undefined;
    return this.unsupportedBits ? undefined : this.gpu;
  }

  private async open(): Promise<void> {
    this.adapter = await (this.finding ??= this.machine.findAdapter());
    if (this.adapter.software && this.backEnd !== 'gpu' && !this.options.timeSoftware) return;
    await (this.opening ??= this.machine.openGpu().then((gpu) => {
      this.gpu = gpu;
      void gpu.lost.then((error) => this.giveUp(error));
    }));
  }

  private giveUp(cause: unknown): void {
    this.failure ??= messageOf(cause);
    this.gpu?.destroy();
    this.gpu = undefined;
  }
}
