// The device's queue, shared by all calls: it bounds the work in flight, times it, and turns any fault into a loss.
import { GpuError } from './gpu-error.ts';

/** One round of submissions runs while the next waits, so the GPU does not idle and other calls soon get their turn. */
const MAX_IN_FLIGHT = 2;
const ERROR_FILTERS = ['validation', 'out-of-memory', 'internal'] as const;

export class SubmissionQueue {
  readonly lost: Promise<GpuError>;
  readonly #device: GPUDevice;
  readonly #inFlight: Promise<unknown>[] = [];
  /** Not Promise.race with `lost`, which would hold on to every result until the device is gone. */
  readonly #onLoss = new Set<(error: GpuError) => void>();
  #failure: GpuError | undefined;
  #lastDoneMs = 0;

  constructor(device: GPUDevice) {
    this.#device = device;
    this.lost = new Promise((resolve) => this.#onLoss.add(resolve));
    void device.lost.then(({ message }) => this.#lose(message));
  }

  /** Destroys the device and rejects all that waits on it. The first cause stands. */
  close(cause: GpuError): GpuError {
    if (this.#failure) return this.#failure;
    this.#failure = cause;
    for (const notify of this.#onLoss) notify(cause);
    this.#onLoss.clear();
    this.#device.destroy();
    return cause;
  }

  throwIfClosed(): void {
    if (this.#failure) throw this.#failure;
  }

  /** Waits for the device, but no longer than it lives. */
  watch<T>(pending: Promise<T>): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      if (this.#failure) reject(this.#failure);
      else this.#onLoss.add(reject);
      void pending
        .then(resolve, (cause: unknown) => this.#lose(cause))
        .finally(() => this.#onLoss.delete(reject));
    });
  }

  /**
   * How late the host may report finished work. Firefox reports it on a timer of 100 ms; Chromium does so at once.
   * The first wait ends on a tick of any such timer, so each later one lasts a whole period.
   */
  async measureReportMs(): Promise<number> {
    const waitsMs = [];
    for (let i = 0; i < 3; i++) {
      const { done } = await this.enqueue(() => this.#device.queue.submit([]));
      waitsMs.push(await done);
    }
    return Math.min(...waitsMs.slice(1));
  }

  /**
   * Calls `submit` when there is room, and resolves right after. `done` then gives the time that the GPU spent.
   * A command that fails leaves zeros behind, which must never pass for results, so `done` also covers errors.
   */
  async enqueue<T>(submit: () => T): Promise<{ value: T; done: Promise<number> }> {
    while (this.#inFlight.length >= MAX_IN_FLIGHT) await this.#inFlight[0];
    this.throwIfClosed();
    for (const filter of ERROR_FILTERS) this.#device.pushErrorScope(filter);
    let value: T;
    try {
      value = submit();
    } catch (cause) {
      throw this.#lose(cause);
    }
    const done = this.watch(this.#finish(performance.now()));
    const leave = () => void this.#inFlight.shift();
    this.#inFlight.push(done.then(leave, leave));
    return { value, done };
  }

  async #finish(submittedMs: number): Promise<number> {
    const scopes = ERROR_FILTERS.map(() => this.#device.popErrorScope());
    const [errors] = await Promise.all([Promise.all(scopes), this.#device.queue.onSubmittedWorkDone()]);
    const error = errors.findLast((found) => found !== null);
    if (error) throw new Error(error.message);
    const startedMs = Math.max(submittedMs, this.#lastDoneMs);
    this.#lastDoneMs = performance.now();
    return this.#lastDoneMs - startedMs;
  }

  #lose(cause: unknown): GpuError {
    return this.close(new GpuError('lost', 'The GPU device was lost', cause));
  }
}
