import { getSystemErrorMap } from 'node:util';
import { InputError } from '../sim/base/input-error.ts';

/** Turns an operating system error into an `InputError` that names `place`. Any other error is returned unchanged. */
export function explained(place: string, error: unknown): unknown {
  const known = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0);
  return known ? new InputError(`${place}: ${known[1]}`) : error;
}
