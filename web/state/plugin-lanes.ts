// The lanes of a scenario that are plug-ins: those that the page lacks, and what becomes of them when one changes.
import { describedScheme, PLUGIN_ID, type Description } from '../../sim/auth/plugins/description.ts';
import { SCHEMES } from '../../sim/auth/registry.ts';
import { parametersOf } from '../../sim/base/parameter.ts';
import { MOST_LANES } from '../../sim/run/common-params.ts';
import { isScenarioInput, type ScenarioInput } from '../../sim/scenarios/changes.ts';
import type { PluginChange } from '../platform/plugins.ts';

const lanesOf = ({ schemes }: ScenarioInput): unknown[] => (Array.isArray(schemes) ? schemes : []);
const idOf = (lane: unknown) => (isScenarioInput(lane) ? lane.id : lane);

const known = (id: unknown) => SCHEMES.find((scheme) => scheme.id === id);

/** The unknown names that a lane gives as its id, or for a parameter that names a scheme, such as `base`. */
function unknownIn(lane: unknown): unknown[] {
  const scheme = known(idOf(lane));
  if (!scheme) return [idOf(lane)];
  if (!isScenarioInput(lane)) return [];
  return parametersOf(scheme.params)
    .filter(({ key, default: usual, enum: names }) => known(usual) && !names?.includes(lane[key] as string))
    .map(({ key }) => lane[key])
    .filter((name) => !known(name));
}

/** The ids that could be those of plug-ins, and are not those of any scheme here. */
export const absentPlugins = (scenario: ScenarioInput): string[] =>
  [...new Set(lanesOf(scenario).flatMap(unknownIn))].filter(
    (id): id is string => typeof id === 'string' && PLUGIN_ID.test(id),
  );

/** If no lane is left, the scenario gets its kind's usual ones. */
export function withoutSchemes(scenario: ScenarioInput, ids: unknown[]): ScenarioInput {
  const lanes = lanesOf(scenario);
  const left = lanes.filter(
    (lane) => ![idOf(lane), ...unknownIn(lane)].some((id) => id !== undefined && ids.includes(id)),
  );
  if (left.length === lanes.length) return scenario;
  return { ...scenario, schemes: left.length > 0 ? left : undefined };
}

/** The lane keeps what the user has set. A value that was only the old default would hide the new one. */
function movedLane(lane: unknown, before: Description, after: Description): ScenarioInput {
  const usual: ScenarioInput = { label: before.name, ...describedScheme(before).params.parse({}) };
  const has = ({ parameters }: Description, key: string) => parameters.some((one) => one.key === key);
  const chosen = Object.entries(isScenarioInput(lane) ? lane : {}).filter(
    ([key, value]) => value !== usual[key] && (has(after, key) || !has(before, key)),
  );
  return { ...Object.fromEntries(chosen), id: after.id };
}

/**
 * A saved plug-in gets a lane, and a removed one loses its lanes. A stopped one keeps them, so the Lab asks for it.
 * `usualLanes` are those of a scenario that lists none.
 */
export function afterChange(
  scenario: ScenarioInput,
  { before, after, fault }: PluginChange,
  usualLanes?: unknown[],
): ScenarioInput {
  if (!after) return fault === undefined ? withoutSchemes(scenario, [before!.id]) : scenario;
  const lanes = lanesOf({ schemes: scenario.schemes ?? usualLanes }).map((lane) =>
    before && idOf(lane) === before.id ? movedLane(lane, before, after) : lane,
  );
  const isNew = lanes.length < MOST_LANES && !lanes.some((lane) => idOf(lane) === after.id);
  return { ...scenario, schemes: isNew ? [...lanes, after.id] : lanes };
}
