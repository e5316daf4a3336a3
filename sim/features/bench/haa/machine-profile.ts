// This machine's profile, with RA's three stages moved to its GPU.
import type { Price } from '../../../auth/devices/price.ts';
import { parseProfile, type OwnProfile } from '../../../auth/devices/profile.ts';
import { STAGES, type HaaStage } from './stages.ts';
import { peak, STAGE_OPS, type ThroughputPoint } from './throughput.ts';
import { HAA } from './workload.ts';

export type Curves = Record<HaaStage, ThroughputPoint[]>;

const { modulusBits, exponent, factors } = HAA;
const CONDITIONS = {
  offline: { modulusBits },
  online: { modulusBits, factors },
  verify: { modulusBits, exponent, factors },
};

/**
 * The time of a batch is the line through two measured times: of the smallest batch, and of the one with the best
 * rate. A batch starts whenever the GPU is free. All other work keeps its calibrated price on the CPU.
 */
export function gpuProfile(
  calibrated: OwnProfile,
  browser: string,
  gpu: { curves: Curves; name: string; software: boolean },
): OwnProfile {
  const kind = gpu.software ? 'software GPU' : 'GPU';
  const stagePrices = STAGES.map((stage): Price => {
    const [first, best] = [gpu.curves[stage][0]!, peak(gpu.curves[stage])];
    const [firstUs, bestUs] = [first, best].map(({ batch, perS }) => (1e6 * batch) / perS) as [
      number,
      number,
    ];
    const us =
      best === first ? 1e6 / best.perS : Math.max(0, (bestUs - firstUs) / (best.batch - first.batch));
    return {
      op: STAGE_OPS[stage],
      when: CONDITIONS[stage],
      us,
      fixedUs: Math.max(0, bestUs - best.batch * us),
      engine: 'GPU',
      origin: 'estimated',
      source: `Fitted to the measured times of WebGPU on the ${kind} ${gpu.name} in ${browser}, in batches of ${first.batch} and ${best.batch}`,
    };
  });
  return parseProfile({
    name: `This machine’s ${kind}`,
    engines: [{ name: 'GPU', batch: Math.max(...STAGES.map((stage) => peak(gpu.curves[stage]).batch)) }],
    prices: [...stagePrices, ...calibrated.prices],
  });
}
