import { call } from '../../platform/client.ts';
import type { AttackChoice } from '../../platform/links/attacks-address.ts';
import { useComputed } from '../../ui/use-computed.ts';

/** The trials with and without the defence are computed together, so that the switch answers at once. */
export function useTrial({ attack: { id }, scheme, seed, defended }: AttackChoice) {
  const { value, error, busy } = useComputed(
    (signal) => call('library.attack', [id, { seed, schemes: [scheme] }], { signal }),
    [id, scheme, seed],
  );
  return { trial: busy ? undefined : value?.trials.find((trial) => trial.defended === defended), error };
}
