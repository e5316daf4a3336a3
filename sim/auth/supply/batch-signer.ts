// Makes batches of RSA-FDH signatures on the chosen back end. If the GPU fails in any way, WebAssembly
// makes the current batch again, and makes all later ones.
import type { Adapter, Gpu } from '../../../shaders/index.ts';
import type { RsaPrivateKey } from '../../../wasm/index.ts';
import { messageOf } from '../../base/message-of.ts';
import type { Bytes } from '../../base/bytes.ts';
import { privateOpOnGpu } from './gpu-signing.ts';
import type { BackEnd, Machine, Maker } from './machine.ts';
import { operandsOf, type TokenRequest } from './token-request.ts';

export interface SignerStatus {
  adapter?: Adapter;
  /** The back end that makes the current batch, or made the last one. */
  maker: Maker;
  /** Why WebAssembly is used in place of the GPU. */
  notice?: string;
  /** The measured signatures per second, at the modulus size of the latest batch. */
  perS: Record<Maker, number | undefined>;
}

interface Options {
  backEnd: BackEnd;
  /** A software adapter takes the page's own cores for seconds, so `auto` times one only if it is asked to. */
  timeSoftware?: boolean;
}

/** WebAssembly's batches are short, so that a change takes effect soon. A GPU needs large batches to fill it. */
const BATCH = { wasm: { ms: 150, fewest: 64 }, gpu: { ms: 1000, fewest: 64 } };

/** The measured speeds of the two back ends at one modulus size. They decide each batch's back end and size. */
class Speeds {
  private readonly latest: Partial<Record<Maker, { items: number; ms: number }>> = {};
  private wasmBatches = 0;

  record(maker: Maker, items: number, ms: number): void {
    if (maker === 'wasm') this.wasmBatches++;
    const timed = { items, ms: Math.max(ms, 0.1) };
    const known = this.latest[maker];
    // A partial batch is mostly overhead, so its time counts only if it is longer than that of a full batch.
    const partial = known && items < Math.min(known.items, this.batchItems(maker)) && ms <= known.ms;
    if (!partial) this.latest[maker] = timed;
  }

  perS(maker: Maker): number | undefined {
    const timed = this.latest[maker];
    return timed && (1000 * timed.items) / timed.ms;
  }

  batchItems(maker: Maker): number {
    const { ms, fewest } = BATCH[maker];
    return Math.max(fewest, Math.floor(((this.perS(maker) ?? 0) * ms) / 1000));
  }

  /** Chooses the back end for `wanted` items. Each is timed first, and after that the faster one is chosen. */
  faster(wanted: number): Maker {
    // The first batch also starts the workers.
    if (this.wasmBatches < 2) return 'wasm';
    const { gpu } = this.latest;
    if (!gpu) return 'gpu';
    // A GPU that is not yet full takes no longer for more items, so it is assumed to make all of them in that time.
    const items = gpu.ms < BATCH.gpu.ms / 2 ? wanted : Math.min(wanted, gpu.items);
    return (1000 * items) / gpu.ms > this.perS('wasm')! ? 'gpu' : 'wasm';
  }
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

  /** Signs as many of the first requests as suit one batch of the back end. All of them must be for `key`. */
  async make(
    key: RsaPrivateKey,
    requests: readonly TokenRequest[],
  ): Promise<{ maker: Maker; values: Bytes[] }> {
    const { core, nowMs, privateOpOnCpu } = this.machine;
    const bits = 8 * key.publicKey.n.length;
    const speeds = (this.latest = this.speeds.get(bits) ?? new Speeds());
    this.speeds.set(bits, speeds);
    const batch = async (maker: Maker, sign: (operands: Bytes[]) => Promise<Bytes[]>) => {
      this.maker = maker;
      const since = nowMs();
      const values = await sign(operandsOf(core, key, requests.slice(0, speeds.batchItems(maker))));
      speeds.record(maker, values.length, nowMs() - since);
      return { maker, values };
    };

    const gpu = await this.usableGpu(bits);
    if (gpu && (this.backEnd === 'gpu' || speeds.faster(requests.length) === 'gpu')) {
      try {
        return await batch('gpu', (operands) => privateOpOnGpu(core, gpu, key, operands));
      } catch (error) {
        this.abandonGpu(error);
      }
    }
    return batch('wasm', (operands) => privateOpOnCpu(key, operands));
  }

  /** `auto` does not wait for the kernels to compile. */
  private async usableGpu(bits: number): Promise<Gpu | undefined> {
    if (this.backEnd === 'wasm' || this.failure !== undefined) return undefined;
    const opened = this.open().catch((error: unknown) => this.abandonGpu(error));
    if (this.backEnd === 'gpu') await opened;
    this.unsupportedBits = this.gpu?.supports(bits) === false ? bits : undefined;
    return this.unsupportedBits ? undefined : this.gpu;
  }

  private async open(): Promise<void> {
    this.adapter = await (this.finding ??= this.machine.findAdapter());
    if (this.adapter.software && this.backEnd !== 'gpu' && !this.options.timeSoftware) return;
    await (this.opening ??= this.machine.openGpu().then((gpu) => {
      this.gpu = gpu;
      void gpu.lost.then((error) => this.abandonGpu(error));
    }));
  }

  private abandonGpu(cause: unknown): void {
    this.failure ??= messageOf(cause);
    this.gpu?.destroy();
    this.gpu = undefined;
  }
}
