// Checks across parameters that every kind of scenario makes.
import { KeyError } from '../engine/input-error.ts';
import { fromS } from '../engine/time.ts';
import { number } from './wording.ts';

/** For each lane. */
const WORKLOADS = { deliveries: 100e6, 'background frames': 1e9 };

export function checkWorkload(estimate: number, what: keyof typeof WORKLOADS): void {
  if (estimate <= WORKLOADS[what]) return;
  const fault = `each lane would have about ${number(estimate)} ${what}, and the limit is ${number(WORKLOADS[what])}`;
  throw new KeyError(['durationS'], fault);
}

export function checkInterventionTimes(scenario: {
  durationS: number;
  interventions: { atS: number }[];
}): void {
  const { durationS, interventions } = scenario;
  const late = interventions.findIndex(({ atS }) => fromS(atS) >= fromS(durationS));
  if (late < 0) return;
  throw new KeyError(
    ['interventions', late, 'atS'],
    `${interventions[late]!.atS} s is not within durationS, which is ${durationS} s`,
  );
}
