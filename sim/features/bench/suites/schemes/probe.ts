import type { Work, WorkParams } from '../../../../auth/work.ts';

/** A probe times one primitive. Its `run` performs `count` of them, and also the work in `besides`. */
export interface Probe<Output = unknown> {
  count: number;
  besides?: Work[];
  run: () => Output;
  isRight: (output: Output) => boolean;
  /** A baseline that does everything but those `count`. It is used where that work is hard to list. */
  without?: () => Output;
}

export type Probes = Record<string, (when: WorkParams) => Probe>;

export const probe = <Output>(one: Probe<Output>): Probe => one as Probe;
