import { z } from 'zod';
import { sharedRunSchema } from '../../../sim/formats/saved-run/shared-run.ts';
import { fileRefSchema } from '../kept-files.ts';

/** Version 2 of a link adds these keys, which name files that a browser has kept. */
export const labLinkSchema = sharedRunSchema.extend({
  /** The content of each file that the scenario names. */
  files: z.array(fileRefSchema).optional(),
  /** It takes the place of `scenario` if that is too large for an address. */
  scenarioFile: fileRefSchema.optional(),
});

export type LabLink = z.output<typeof labLinkSchema>;

/** What the Lab shows when the address names no run. */
export const FIRST_PRESET = 'substation';

/** The parts of the Lab's sidebar that a link can hide, besides its sliders. */
export const PANELS = {
  scenario: 'Scenario',
  schemes: 'Schemes',
  device: 'Device',
  actions: 'Interventions',
  parameters: 'All parameters',
};
