// Device profiles from measured curves.
import type { Price } from '../../auth/devices/price.ts';
import { parseProfile, type OwnProfile } from '../../auth/devices/profile.ts';
import { STAGES, type Stage } from './stages.ts';
import { HAA } from './workload.ts';
import { peak, STAGE_OPS, type Point } from './throughput.ts';

export type Curves = Record<Stage, Point[]>;

const { modulusBits, exponent, factors } = HAA;
const CONDITIONS = {
  offline: { modulusBits },
  online: { modulusBits, factors },
  verify: { modulusBits, exponent, factors },
};

const usOf = (points: Point[]) => Number((1e6 / peak(points).perS).toPrecision(4));

/** At the best batch size, as the paper's devices are priced at the rate of full batches. */
const stagePrices = (curves: Curves, where: string) =>
  STAGES.map((stage) => ({
    op: STAGE_OPS[stage],
    when: CONDITIONS[stage],
    us: usOf(curves[stage]),
    origin: 'measured',
    source: `${where}, in batches of ${peak(curves[stage]).batch}`,
  }));

/** With a GPU, RA's stages are priced on it and other RSA work stays on the CPU. */
export function machineProfile(
  browser: string,
  cpu: Curves,
  gpu?: { curves: Curves; name: string; software: boolean },
): OwnProfile {
  const onCpu = `WebAssembly on one core in ${browser}`;
  const estimate = (op: string, us: number, rule: string): Price => ({
    op,
    when: { modulusBits },
    us,
    fixedUs: 0,
    origin: 'estimated',
    source: `${rule}: ${onCpu}`,
  });
  const kind = gpu?.software ? 'software GPU' : 'GPU';
  return parseProfile({
    name: `This machine’s ${gpu ? kind : 'CPU'}`,
    base: 'core-i7-5930k',
    prices: [
      ...(gpu
        ? stagePrices(gpu.curves, `WebGPU on the ${kind} ${gpu.name} in ${browser}`)
        : stagePrices(cpu, onCpu)),
      estimate('rsa.private', usOf(cpu.offline), 'The measured time of one RA token'),
      estimate(
        'mod.multiply',
        usOf(cpu.online) / (factors - 1),
        `The measured time of RA signing, over its ${factors - 1} multiplications`,
      ),
    ],
  });
}
