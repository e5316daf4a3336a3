export type { SharedRun as LabLink } from '../../../sim/formats/saved-run/shared-run.ts';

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
