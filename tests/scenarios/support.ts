import { kindOf } from '../../sim/kinds/index.ts';
import { loadCore } from '../../wasm/index.ts';
import { SCHEMES } from '../../sim/auth/registry.ts';
import { presetById } from '../../sim/scenarios/presets.ts';
import { Run } from '../../sim/run/run.ts';
import { setUp } from '../../sim/run/setup.ts';

const core = await loadCore();
await Promise.all(SCHEMES.map((scheme) => scheme.load?.()));

export function setupOf(keys) {
  const scenario = { kind: 'substation', crypto: 'modelled', ...keys };
  return setUp(core, kindOf(scenario), scenario);
}

/** Runs to the end; `seen[lane]` is all that an observer saw. */
export function observed(scenario, options = {}) {
  const setup = setupOf(scenario);
  const seen = setup.lanes.map(() => []);
  const run = new Run(setup, { observe: (lane, mark) => seen[lane].push(mark), ...options });
  while (run.advance());
  return { run, seen, result: run.result() };
}

export const byScheme = ({ lanes }) => Object.fromEntries(lanes.map((lane) => [lane.scheme, lane]));

export const packetsIn = (seen) =>
  seen.filter(({ type, sent }) => type === 'sent' && sent.message).map(({ sent }) => sent);

/** A preset with some keys changed, modelled unless they say otherwise. */
export const observedPreset = (id, keys = {}) => observed({ ...presetById(id).scenario, ...keys });

export const deliveriesIn = (seen) =>
  seen.filter(({ type }) => type === 'delivery').map(({ delivery }) => delivery);
