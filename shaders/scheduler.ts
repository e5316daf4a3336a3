// Cuts a call into batches, and a batch into rounds of submissions.
import { Batch } from './batch.ts';
import { Pace, SUBMISSION_MS } from './pace.ts';
import type { Pipelines } from './pipelines.ts';
import type { SubmissionQueue } from './queue.ts';
import type { GpuStage } from './stage.ts';

/**
 * One lane of a long program may need more than a submission's time by itself. A batch sized to fit one would shrink
 * to a workgroup and leave the GPU empty, so such a batch is sized to this and its program is split instead.
 */
const SPLIT_BATCH_MS = 1000;

export interface GpuJob<Item, Result> {
  /** Jobs of one kind take the same time per item and step. */
  kind: string;
  stages: readonly GpuStage[];
  /** Whether the first stage may span submissions. */
  split: boolean;
  /** Puts the item's inputs into `input`, which is zero, at `offset`. */
  write(item: Item, input: Uint8Array, offset: number): void;
  read(output: Uint8Array, item: Item): Result;
}

/** The items as the first stage reads them. */
export function inputOf<Item>(job: GpuJob<Item, unknown>, items: readonly Item[]): Uint8Array<ArrayBuffer> {
  const { inputBytes } = job.stages[0]!;
  const input = new Uint8Array(items.length * inputBytes);
  items.forEach((item, i) => job.write(item, input, i * inputBytes));
  return input;
}

/** The results in the last stage's output. They may be views of one copy of it, since a buffer for each is slow. */
export function resultsOf<Item, Result>(
  job: GpuJob<Item, Result>,
  items: readonly Item[],
  output: Uint8Array,
): Result[] {
  const size = output.length / items.length;
  const copy = output.slice();
  return items.map((item, i) => job.read(copy.subarray(i * size, (i + 1) * size), item));
}

interface Submitted {
  batch: Batch;
  done: Promise<unknown>;
}

export class BatchScheduler {
  readonly #device: GPUDevice;
  readonly #pipelines: Pipelines;
  readonly #queue: SubmissionQueue;
  readonly #reportMs: number;
  readonly #paces = new Map<string, Pace>();

  constructor(device: GPUDevice, pipelines: Pipelines, queue: SubmissionQueue, reportMs: number) {
    this.#device = device;
    this.#pipelines = pipelines;
    this.#queue = queue;
    this.#reportMs = reportMs;
  }

  async run<Item, Result>(job: GpuJob<Item, Result>, items: readonly Item[]): Promise<Result[]> {
    const pace =
      this.#paces.get(job.kind) ?? new Pace(job.split ? SPLIT_BATCH_MS : SUBMISSION_MS, this.#reportMs);
    this.#paces.set(job.kind, pace);
    const limit = this.#device.limits.maxStorageBufferBindingSize;
    const capacity = Math.min(...job.stages.map((stage) => stage.capacity(limit)));

    const readbacks: Promise<Result[]>[] = [];
    for (let taken = 0; taken < items.length;) {
      const part = items.slice(taken, taken + Math.min(capacity, pace.batchItems(job.stages[0]!.steps)));
      taken += part.length;
      // Not awaited, so the next batch runs during the readback. If that fails, so does everything after it.
      const readback = this.#collect(job, part, await this.#submit(job, part, pace));
      readback.catch(() => undefined);
      readbacks.push(readback);
    }
    return (await Promise.all(readbacks)).flat();
  }

  /** Resolves once the batch's last submission is in the queue. */
  async #submit<Item>(job: GpuJob<Item, unknown>, items: readonly Item[], pace: Pace): Promise<Submitted> {
    const { steps } = job.stages[0]!;
    const input = inputOf(job, items);

    let batch: Batch | undefined;
    for (let from = 0; ;) {
      const { value: count, done } = await this.#queue.enqueue(() => {
        const round = job.split ? pace.nextRound(items.length, steps - from) : [steps];
        batch ??= new Batch(this.#device, this.#pipelines, job.stages, input);
        let to = from;
        for (const length of round) batch.submit(to, (to += length));
        return to - from;
      });
      // A failure closes the queue, and so reaches the caller through the next submission or the readback.
      done.then(
        (elapsedMs) => pace.record(items.length, count, steps, elapsedMs),
        () => undefined,
      );
      from += count;
      if (from === steps) return { batch: batch!, done };
    }
  }

  async #collect<Item, Result>(
    job: GpuJob<Item, Result>,
    items: readonly Item[],
    { batch, done }: Submitted,
  ): Promise<Result[]> {
    try {
      const [output] = await Promise.all([this.#queue.watch(batch.read()), done]);
      // Closing unmaps the output.
      this.#queue.throwIfClosed();
      return resultsOf(job, items, output);
    } finally {
      batch.destroy();
    }
  }
}
