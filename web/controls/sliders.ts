import { presetById } from '../../sim/scenarios/presets.ts';
import type { Shown } from '../lab/store.ts';
import { viewOf } from '../lab/worlds/index.ts';

/** The keys of the parameters that the sidebar keeps in sight. */
export const slidersOf = (run: Shown): readonly string[] =>
  run.preset === undefined ? viewOf(run).featured : presetById(run.preset).featured;
