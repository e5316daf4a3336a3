// Applies changes to a scenario, as `--schemes`, `--set` and `--seed` give them.
import { SCHEMES } from '../auth/registry.ts';
import { KeyError } from '../base/input-error.ts';
import { parametersOf } from '../base/parameter.ts';
import { plainText } from '../base/plain-text.ts';
import { validate } from '../base/validate.ts';
import { kindOf } from '../kinds/index.ts';

export type ScenarioInput = Record<string, unknown>;

export interface Changes {
  /** Scheme ids. One that the scenario already has keeps its parameters. */
  schemes?: string[];
  /** By key: `deadlineMs`, `devices.relay`, `pricesUs.rsa.sign`, or a scheme's id or label and its parameter, `ra.poolTokens`. */
  set?: Record<string, unknown>;
  seed?: number;
}

export const isScenarioInput = (value: unknown): value is ScenarioInput =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The scenario's lanes, each as an object; any that is malformed is left for validation to name. */
function lanesOf(scenario: ScenarioInput): unknown[] {
  const lanes = scenario.schemes ?? validate(kindOf(scenario).schema.pick({ schemes: true }), {}).schemes;
  if (!Array.isArray(lanes)) throw new KeyError(['schemes'], 'expected a list, such as [ra, lomos]');
  return lanes.map((lane: unknown) => (typeof lane === 'string' ? { id: lane } : lane));
}

const answersTo = (lane: unknown, name: string): lane is ScenarioInput =>
  isScenarioInput(lane) &&
  (lane.id === name || (typeof lane.label === 'string' && plainText(lane.label) === plainText(name)));

function withValue(scenario: ScenarioInput, key: string, value: unknown): ScenarioInput {
  const [, group, member] = /^(devices|pricesUs)\.(.+)$/.exec(key) ?? [];
  if (group) return { ...scenario, [group]: { ...(scenario[group] as object), [member!]: value } };
  const dot = key.lastIndexOf('.');
  if (dot < 0) {
    const owner = SCHEMES.find(
      ({ id, params }) => key in params.shape && lanesOf(scenario).some((lane) => answersTo(lane, id)),
    );
    if (owner && !(key in kindOf(scenario).schema.shape)) {
      throw new KeyError([key], `this is a scheme's parameter; write it as ${owner.id}.${key}`);
    }
    return { ...scenario, [key]: value };
  }
  const [owner, inner] = [key.slice(0, dot), key.slice(dot + 1)];
  const lanes = lanesOf(scenario);
  if (!lanes.some((lane) => answersTo(lane, owner)))
    throw new KeyError([key], `the run has no scheme called ${owner}`);
  return {
    ...scenario,
    schemes: lanes.map((lane) => (answersTo(lane, owner) ? { ...lane, [inner]: value } : lane)),
  };
}

/** The keys that these changes reset to their defaults. */
export const resetsBy = (scenario: ScenarioInput, set: ScenarioInput): ScenarioInput =>
  Object.fromEntries(
    parametersOf(kindOf(scenario).schema).flatMap(({ key, resets }) =>
      resets !== undefined && key in set ? [[resets, undefined]] : [],
    ),
  );

export function withChanges(scenario: ScenarioInput, { schemes, set = {}, seed }: Changes): ScenarioInput {
  let changed = scenario;
  if (schemes) {
    const unused = lanesOf(scenario);
    const take = (name: string) => {
      const at = unused.findIndex((lane) => answersTo(lane, name));
      return at < 0 ? name : unused.splice(at, 1)[0];
    };
    changed = { ...changed, schemes: schemes.map(take) };
  }
  const resets = resetsBy(scenario, set);
  for (const [key, value] of Object.entries({ ...resets, ...set })) changed = withValue(changed, key, value);
  return seed === undefined ? changed : { ...changed, seed };
}
