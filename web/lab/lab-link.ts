import type { Written } from '../../sim/scenarios/changes.ts';

/** All that the Lab needs in order to show a run as someone else saw it. */
export interface LabLink {
  /** As a scenario file would write it. With a preset, it may be left out. */
  scenario?: Written;
  /** Gives the run its name and its sliders. */
  preset?: string;
  /** The Lab opens paused at this time. Without it, the Lab plays from the start. */
  playheadS?: number;
  /** The animated lane; by default the last. */
  lane?: number;
  /** Controls to leave out: the keys of sliders, and the names in `PANELS`. */
  hidden?: string[];
  /** The digest that the run had when the link was made. */
  digest?: string;
}

/** The parts of the Lab's sidebar that a link can hide, besides its sliders. */
export const PANELS = {
  scenario: 'Scenario',
  schemes: 'Schemes',
  device: 'Device',
  actions: 'Interventions',
  parameters: 'All parameters',
};
