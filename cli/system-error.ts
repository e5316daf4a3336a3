import { getSystemErrorMap } from 'node:util';
import { InputError } from '../sim/base/input-error.ts';

/** Turns the system's refusal into a fault at `place`. Any other error is returned as it is. */
export function explained(place: string, error: unknown): unknown {
  const known = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0);
  return known ? new InputError(`${place}: ${known[1]}`) : error;
}
