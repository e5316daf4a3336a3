import type { ScenarioInput } from '../../../../sim/scenarios/changes.ts';
import { parametersOf, type Parameter } from '../../../../sim/base/parameter.ts';
import { kindOf } from '../../../../sim/kinds/index.ts';
import { presetById } from '../../../../sim/scenarios/presets.ts';
import type { Shown } from '../../../state/store.ts';
import { viewOf } from '../worlds/index.ts';

/** The parameters that the Lab keeps in sight. */
export function slidersOf(run: Shown): Parameter[] {
  const parameters = parametersOf(kindOf(run.scenario).schema);
  const keys = run.preset === undefined ? viewOf(run).featured : presetById(run.preset).featured;
  return keys.map((key) => parameters.find((parameter) => parameter.key === key)!);
}

/** The controls are ahead of the run while a change is under way. */
export const shownValues = (run: Shown, wanted: ScenarioInput): ScenarioInput => ({
  ...run.scenario,
  ...Object.fromEntries(Object.entries(wanted).filter(([, value]) => value !== undefined)),
});
