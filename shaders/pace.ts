// Sizes batches and submissions from the time that earlier ones took.
import { LANES } from './layout.ts';

/** Short enough to leave the display its share of the GPU, and far below the 2 s after which Windows resets it. */
export const SUBMISSION_MS = 50;
/** The length of a submission before anything has been measured. */
const PROBE_STEPS = 8;
/** A round lasts this many times as long as its report may be late, so that its time is known well enough. */
const REPORTS_PER_ROUND = 4;
/** A busy thread hears of two completions at once, and the second looks free. So speed is believed only slowly. */
const MAX_SPEEDUP = 4;
/**
 * On a slow GPU one workgroup can use up a batch's time while the other cores idle. A batch may then take this many
 * times as long as the quickest one, which leaves room to double it, but at most MAX_STRETCH times its usual time.
 */
const ROOM_TO_GROW = 2.5;
const MAX_STRETCH = 5;

/**
 * The pace of one kind of work. It assumes that fewer items take no longer, and more items at most proportionally
 * longer. That holds for a GPU with idle cores as for a full one, so its estimates err on the long side.
 */
export class Pace {
  readonly #batchMs: number;
  readonly #reportMs: number;
  #known: { items: number; stepMs: number } | undefined;
  #quickestStepMs = Infinity;

  /** `batchMs` is the time that a whole batch should take. Finished work is reported up to `reportMs` late. */
  constructor(batchMs: number, reportMs: number) {
    this.#batchMs = batchMs;
    this.#reportMs = reportMs;
  }

  /** How many items to take through a program of `steps` steps together: whole workgroups, at least one. */
  batchItems(steps: number): number {
    if (!this.#known) return LANES;
    const stretchedMs = Math.min(ROOM_TO_GROW * this.#quickestStepMs * steps, MAX_STRETCH * this.#batchMs);
    const items = (this.#known.items * Math.max(this.#batchMs, stretchedMs)) / (this.#known.stepMs * steps);
    return LANES * Math.max(1, Math.floor(items / LANES));
  }

  /**
   * The steps in each of the submissions to make now and time together, out of the `remaining` ones. Where reports
   * are prompt, a round is one submission. Even shares avoid a short last one, all overhead.
   */
  nextRound(items: number, remaining: number): number[] {
    const stepMs = this.#stepMs(items);
    const most = stepMs === undefined ? PROBE_STEPS : Math.max(1, Math.floor(SUBMISSION_MS / stepMs));
    const wanted = Math.max(1, Math.round((REPORTS_PER_ROUND * this.#reportMs) / SUBMISSION_MS));
    const submissions = Math.ceil(remaining / most);
    const length = stepMs === undefined ? 1 : Math.ceil(submissions / Math.ceil(submissions / wanted));
    return Array.from({ length }, (_, i) => Math.ceil((remaining - i) / submissions));
  }

  /** `steps` of a program of `programSteps` took `elapsedMs` on `items` items. */
  record(items: number, steps: number, programSteps: number, elapsedMs: number): void {
    const expected = this.#stepMs(items) ?? 0;
    // A coarse clock can read zero, and so can the second of two rounds that are reported together.
    const stepMs = Math.max(Math.max(elapsedMs, this.#reportMs, 1) / steps, expected / MAX_SPEEDUP);
    // A small batch that was no slower than a large one says nothing about large ones.
    const small = items < Math.min(this.#known?.items ?? 0, this.batchItems(programSteps));
    if (!small || stepMs > expected) this.#known = { items, stepMs };
    if (!small) this.#quickestStepMs = Math.min(this.#quickestStepMs, stepMs);
  }

  #stepMs(items: number): number | undefined {
    return this.#known && this.#known.stepMs * Math.max(1, items / this.#known.items);
  }
}
