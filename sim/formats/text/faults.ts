// Errors that name a line of a text file.
import { InputError } from '../../base/input-error.ts';
import { number } from '../../base/wording.ts';

export const faultAt = (line: number, cause: string): InputError => new InputError(`line ${line}: ${cause}`);

export const pastLimit = (line: number, limit: number, what: string): InputError =>
  faultAt(line, `more than the limit of ${number(limit)} ${what}`);
