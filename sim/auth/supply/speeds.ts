// What the two back ends have shown they can do at one modulus size, and so who gets how much of the next work.
import type { Maker } from './machine.ts';

/** Workers are kept briefly, so that they soon hear of a change. A GPU needs large batches to fill it. */
const BATCH = { wasm: { ms: 150, fewest: 64 }, gpu: { ms: 1000, fewest: 64 } };

interface Timed {
  items: number;
  ms: number;
}

export class Speeds {
  private readonly latest: Partial<Record<Maker, Timed>> = {};
  private wasmBatches = 0;

  record(maker: Maker, items: number, ms: number): void {
    if (maker === 'wasm') this.wasmBatches++;
    const timed = { items, ms: Math.max(ms, 0.1) };
    const known = this.latest[maker];
    // A remnant is mostly overhead, and says nothing of a full batch unless it took longer than one.
    const remnant = known && items < Math.min(known.items, this.batchItems(maker)) && ms <= known.ms;
    if (!remnant) this.latest[maker] = timed;
  }

  perS(maker: Maker): number | undefined {
    const timed = this.latest[maker];
    return timed && (1000 * timed.items) / timed.ms;
  }

  batchItems(maker: Maker): number {
    const { ms, fewest } = BATCH[maker];
    return Math.max(fewest, Math.floor(((this.perS(maker) ?? 0) * ms) / 1000));
  }

  /** Who should make `wanted` items: whoever has yet to be timed, and then the faster. */
  faster(wanted: number): Maker {
    // The first batch also starts the workers.
    if (this.wasmBatches < 2) return 'wasm';
    const { gpu } = this.latest;
    if (!gpu) return 'gpu';
    // A GPU that is not full takes no longer for more, so it has the benefit of the doubt while its batches grow.
    const items = gpu.ms < BATCH.gpu.ms / 2 ? wanted : Math.min(wanted, gpu.items);
    return (1000 * items) / gpu.ms > this.perS('wasm')! ? 'gpu' : 'wasm';
  }
}
