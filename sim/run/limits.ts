// Checks across parameters that every kind of scenario makes.
import { KeyError } from '../base/input-error.ts';
import { number } from '../base/wording.ts';
import { fromS } from '../engine/time.ts';
import { trafficEnd } from './common-params.ts';

/** For each lane. */
export const WORKLOADS = { deliveries: 100e6, 'background frames': 1e9 };

export function checkWorkload(estimate: number, what: keyof typeof WORKLOADS): void {
  if (estimate <= WORKLOADS[what]) return;
  const fault = `each lane would have about ${number(estimate)} ${what}, and the limit is ${number(WORKLOADS[what])}`;
  throw new KeyError(['durationS'], fault);
}

export function checkInterventionTimes(scenario: {
  warmupS: number;
  durationS: number;
  interventions: { atS: number }[];
}): void {
  const end = trafficEnd(scenario);
  scenario.interventions.forEach(({ atS }, i) => {
    if (fromS(atS) >= end)
      throw new KeyError(['interventions', i, 'atS'], `${atS} s is too late; traffic ends at ${end / 1e9} s`);
  });
}

export function checkInterventionNodes(
  { interventions }: { interventions: { node?: number }[] },
  nodes: number,
): void {
  interventions.forEach(({ node = 0 }, i) => {
    if (node >= nodes)
      throw new KeyError(
        ['interventions', i, 'node'],
        `there is no node ${node}; they run from 0 to ${nodes - 1}`,
      );
  });
}
