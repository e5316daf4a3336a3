// The `run` parameter of an address.
import { validate } from '../../../sim/base/validate.ts';
import { packJson, unpackJson } from '../../../sim/formats/packed.ts';
import { labLinkSchema, type LabLink } from './lab-link.ts';

const VERSION = 2;

/** Returns undefined if the link is too large. One that names no file stays in version 1, which older releases open too. */
export const pack = (link: LabLink): string | undefined =>
  packJson(link, (link.files ?? link.scenarioFile) ? VERSION : 1);

export const unpack = (packed: string): LabLink =>
  validate(labLinkSchema, unpackJson(packed, VERSION, 'run'));
