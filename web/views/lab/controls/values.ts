// What the Lab's controls show.
import { parametersOf, type Parameter } from '../../../../sim/base/parameter.ts';
import { kindOf } from '../../../../sim/kinds/index.ts';
import type { Scenario } from '../../../../sim/run/common-params.ts';
import { presetById } from '../../../../sim/scenarios/presets.ts';
import type { LabStore, Shown } from '../../../state/store.ts';
import { viewOf } from '../worlds/index.ts';

/** The parameters that the Lab shows without opening the drawer. */
export function slidersOf(run: Shown): Parameter[] {
  const parameters = parametersOf(kindOf(run.scenario).schema);
  const keys = run.preset === undefined ? viewOf(run).featured : presetById(run.preset).featured;
  return keys.map((key) => parameters.find((parameter) => parameter.key === key)!);
}

/**
 * The run's scenario, with the changes that have not started yet laid over it. A change to part of a list must
 * start from this, or it would undo the change before it.
 */
export function latestScenario(lab: LabStore): Scenario {
  const { run, wanted } = lab.getState();
  // The run has the same lists with their defaults filled in, and the number for which a name such as TT6 stands.
  const isFilledIn = (key: string, value: unknown) =>
    (typeof value === 'object' || (typeof value === 'string' && typeof run!.scenario[key] === 'number')) &&
    JSON.stringify(value) === JSON.stringify(run!.written[key]);
  const changes = Object.entries(wanted).filter(
    ([key, value]) => value !== undefined && !isFilledIn(key, value),
  );
  return { ...run!.scenario, ...Object.fromEntries(changes) };
}
