import type { LabLink } from './lab-link.ts';
import { addressOf } from '../router.ts';
import { pack } from './pack.ts';

/** An `href` that opens a run in the Lab; undefined if the scenario is too large for a link. */
export function labAddress(link: LabLink): string | undefined {
  const run = pack(link);
  return run && addressOf('lab', undefined, { run });
}
