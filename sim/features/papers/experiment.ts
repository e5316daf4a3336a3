// Runs the experiments that claims are read from, and opens a scheme outside any run.
import type { Core } from '../../../wasm/index.ts';
import { Keyring } from '../../auth/keys/keyring.ts';
import { schemeById } from '../../auth/registry.ts';
import type { Work } from '../../auth/work.ts';
import { sum } from '../../base/math.ts';
import { validate } from '../../base/validate.ts';
import { kindOf } from '../../kinds/index.ts';
import type { LaneResult, Result } from '../../run/result.ts';
import { Run } from '../../run/run.ts';
import { setUp, type LaneSetup, type Setup } from '../../run/setup.ts';
import { openStream } from '../../auth/layer/harness.ts';
import { sampleStream } from '../../auth/layer/sample-stream.ts';

/** A lane, as a scenario writes it. */
export interface LaneConfig {
  id: string;
  label: string;
  [parameter: string]: string | number | boolean;
}

export type ExperimentWorkload = Partial<Record<'payloadBytes' | 'bits' | 'receivers' | 'hops', number>>;

export interface Experiment {
  name: string;
  scenario: Record<string, unknown>;
  /** The experiment runs with each seed from 1 to this number. */
  seeds?: number;
  /** Set if the experiment takes several seconds. */
  slow?: boolean;
}

export type ExperimentLane = LaneResult & { of: LaneSetup };

/** `setup` and `lane` belong to the run with the first seed. */
export interface ExperimentResult {
  core: Core;
  setup: Setup;
  results: Result[];
  lane: (config: Pick<LaneConfig, 'label'>) => ExperimentLane;
}

export interface ExperimentRunner {
  core: Core;
  run: (experiment: Experiment) => Promise<ExperimentResult>;
}

/** Runs each experiment once, however many claims and plots read it. */
export function newRunner(core: Core): ExperimentRunner {
  async function play({ scenario, seeds = 1 }: Experiment): Promise<ExperimentResult> {
    const setup = setUp(core, kindOf(scenario), scenario);
    for (const { scheme, params } of setup.lanes) await scheme.load?.(params);
    const results = Array.from({ length: seeds }, (_, i) =>
      new Run(i === 0 ? setup : setUp(core, setup.kind, { ...scenario, seed: i + 1 })).finish().result(),
    );
    const lanes = results[0]!.lanes.map((lane, i) => ({ ...lane, of: setup.lanes[i]! }));
    return { core, setup, results, lane: ({ label }) => lanes.find((lane) => lane.label === label)! };
  }
  const known = new Map<string, Promise<ExperimentResult>>();
  return {
    core,
    run(experiment) {
      const key = JSON.stringify(experiment);
      return known.get(key) ?? known.set(key, play(experiment)).get(key)!;
    },
  };
}

/** Returns the price, on the lane's device, of the operation whose name ends in `step`. */
export const priceUs = ({ prices }: ExperimentLane, step: string): number =>
  prices.find(({ op }) => op.endsWith(`.${step}`))!.us;

/** The mean length of the lane's authenticators, less these parts of them. */
export function bytesWithout({ authBytesPerMessage, of }: ExperimentLane, names: string[]): number {
  const bytes = authBytesPerMessage!;
  const { parts } = of.scheme.anatomy(of.params, bytes);
  return bytes - sum(parts.filter(({ name }) => names.includes(name)).map((part) => part.bytes));
}

export const countOf = (op: string, work: Work): number =>
  work.count * (work.op === op ? 1 : sum(work.parts.map((part) => countOf(op, part))));

/** Opens a lane's scheme on a sample stream, outside any run. */
export function openConfig(
  core: Core,
  config: LaneConfig,
  { bits = 32, payloadBytes = 48 }: ExperimentWorkload = {},
) {
  const scheme = schemeById(config.id);
  const given = Object.entries(config).filter(([key]) => key !== 'id' && key !== 'label');
  const params = validate(scheme.params, Object.fromEntries(given));
  const stream = sampleStream({ bits, payloadBytes });
  const keys = new Keyring(core, 1, 'papers', stream.name);
  const { protocol } = openStream(scheme, params, keys, { stream });
  const { sender, receiver } = protocol.operations;
  const work = { sign: sender[0]!, offline: sender[1]!, verify: receiver[0]! };
  return { scheme, params, keys, protocol, work, traits: scheme.traits(params, stream) };
}
