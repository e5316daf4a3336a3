// This machine's profile, with RA's three stages moved to its GPU.
import { measuredPrice } from '../../../auth/devices/citations.ts';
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
 * Each stage is priced at its best batch size, as the paper's GPUs are priced at the rate of full batches. All
 * other work keeps its calibrated price on the CPU.
 */
export function gpuProfile(
  calibrated: OwnProfile,
  browser: string,
  gpu: { curves: Curves; name: string; software: boolean },
): OwnProfile {
  const kind = gpu.software ? 'software GPU' : 'GPU';
  const stagePrices = STAGES.map((stage) => {
    const { perS, batch } = peak(gpu.curves[stage]);
    const where = `WebGPU on the ${kind} ${gpu.name} in ${browser}, in batches of ${batch}`;
    return measuredPrice(STAGE_OPS[stage], CONDITIONS[stage], 1e6 / perS, where);
  });
  return parseProfile({ name: `This machine’s ${kind}`, prices: [...stagePrices, ...calibrated.prices] });
}
