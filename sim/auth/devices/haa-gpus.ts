// The HAA paper's GPUs. For each stage of RA, the paper gives the mean time over a large batch, and the batch from
// which the GPU beats the CPU. Those two points fix the line: time of a batch = fixed cost + messages × time for each.
import { duration } from '../../base/wording.ts';
import type { Price, Profile } from './price.ts';

/** The batch over which the paper takes its means. */
const HAA_BATCH = 8160;

/** The paper gives no longest wait. This assumes half of the 100 ms that a vehicle's safety message may take. */
const MAX_WAIT_US = 50_000;

const ENGINE = 'GPU';

/** The time for each message in a batch as large as the paper's. */
export const meanInFullBatchUs = ({ us, fixedUs }: Price): number => us + fixedUs / HAA_BATCH;

/**
 * `means` and `onCpu` have the published price of each stage. A stage without a crossover, in which the GPU never
 * wins, takes the fixed cost of the stage before it.
 */
export function fittedGpu(
  means: Price[],
  onCpu: Price[],
  crossovers: number[],
): Pick<Profile, 'engines' | 'prices'> {
  let fixedUs = 0;
  const prices = means.map((mean, stage): Price => {
    const crossover = crossovers[stage];
    if (crossover) fixedUs = (crossover * (onCpu[stage]!.us - mean.us)) / (1 - crossover / HAA_BATCH);
    const published = `the HAA paper’s mean of ${duration(mean.us)} over ${HAA_BATCH} messages`;
    const source = crossover
      ? `Fitted to ${published}, and to its GPU overtaking its CPU at a batch of ${crossover}`
      : `Fitted to ${published}. The paper finds no crossover, so the fixed cost is that of signing`;
    return {
      ...mean,
      us: mean.us - fixedUs / HAA_BATCH,
      fixedUs,
      engine: ENGINE,
      origin: 'estimated',
      source,
    };
  });
  return { engines: [{ name: ENGINE, batch: HAA_BATCH, maxWaitUs: MAX_WAIT_US }], prices };
}
