// Compares the forecasts of short runs with what long runs of the same scenarios then do.
import { quantile } from 'd3-array';
import fc from 'fast-check';
import { Run } from '../../sim/run/run.ts';
import { between, pick } from './random.ts';
import { setupOf } from './support.ts';

/** A long run lasts this many short runs, or twice the forecast if that is longer, up to the second limit. */
const HORIZON = 10;
const FARTHEST = 40;

const logUniform = (min, max) =>
  between(0, 1000).map((step) => Number((min * (max / min) ** (step / 1000)).toPrecision(3)));

const pool = { poolTokens: pick(32, 128, 256, 512), refillTokens: pick(1, 1, 16) };
const lanes = fc.oneof(
  fc.record({ id: pick('ra'), ...pool }),
  fc.record({ id: pick('ecdsa', 'online-offline'), ...pool }),
  fc.record({ id: pick('lomos'), height: between(10, 14), trees: between(1, 4) }),
  fc.record({ id: pick('merkle-ots'), height: between(5, 8), trees: between(1, 4) }),
  fc.record({ id: pick('hors'), batches: pick(8, 32) }),
);

const common = {
  seed: between(1, 1e6),
  offlineCore: pick('shared', 'shared', 'dedicated'),
  schemes: fc.tuple(lanes),
};

/** The ranges straddle the loads at which reserves stop keeping up, so most forecasts are not obvious. */
const scenarios = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.record({
      ...common,
      durationS: pick(3),
      bays: between(2, 4),
      faultsPerS: logUniform(5, 60),
      deviceSpeed: logUniform(0.05, 1),
    }),
  },
  fc.record({
    ...common,
    durationS: pick(0.25),
    bays: pick(1),
    goose: pick(false),
    mergingUnits: pick(1),
    deviceSpeed: logUniform(1, 50),
  }),
  fc.record({
    ...common,
    kind: pick('vehicular'),
    durationS: pick(3),
    vehicles: between(2, 5),
    lengthM: pick(200),
    beaconsPerS: logUniform(5, 30),
    deviceSpeed: logUniform(0.02, 0.5),
  }),
  fc.record({
    ...common,
    kind: pick('adhoc'),
    durationS: pick(3),
    layout: pick('line'),
    routing: pick('static'),
    hops: between(1, 2),
    packetsPerS: logUniform(10, 100),
    device: pick('beagleboard-x15'),
    deviceSpeed: logUniform(0.03, 0.5),
  }),
);

/** Stops as soon as a reserve is dry. `ranDry` tells what happened from what is only forecast. */
function dryTime(scenario) {
  const run = new Run(setupOf(scenario));
  const { warmupS, durationS } = run.setup.scenario;
  let atS = null;
  for (let done = 0; atS === null && run.advance();) {
    if (run.progress === done) continue;
    done = run.progress;
    atS = run.result().lanes[0].runsDryAtS;
  }
  return { atS, ranDry: atS !== null && atS <= warmupS + durationS };
}

function trial(scenario) {
  const short = dryTime(scenario);
  if (short.ranDry) return { scenario, outcome: 'already dry' };
  const forecastS = short.atS;
  const wantedS = Math.max(HORIZON * scenario.durationS, 2 * (forecastS ?? 0));
  const durationS = Math.min(wantedS, FARTHEST * scenario.durationS);
  const long = dryTime({ ...scenario, durationS });
  const actualS = long.ranDry ? long.atS : null;
  let outcome;
  if (forecastS === null) outcome = long.ranDry ? 'missed' : 'rightly null';
  else if (long.ranDry) outcome = 'rightly dry';
  else outcome = wantedS > durationS ? 'too far off' : 'false alarm';
  return { scenario, outcome, forecastS, actualS };
}

export function forecastStudy(count, seed) {
  const trials = fc.sample(scenarios, { numRuns: count, seed, unbiased: true }).map(trial);
  const those = (outcome) => trials.filter((one) => one.outcome === outcome);
  const errors = those('rightly dry').map(({ forecastS, actualS }) => Math.abs(forecastS / actualS - 1));
  const counts = Object.fromEntries(
    ['already dry', 'rightly dry', 'false alarm', 'too far off', 'rightly null', 'missed'].map((outcome) => [
      outcome,
      those(outcome).length,
    ]),
  );
  return {
    counts,
    falseAlarmRate: counts['false alarm'] / (counts['false alarm'] + counts['rightly dry']),
    missRate: counts.missed / (counts.missed + counts['rightly null']),
    timeError: { median: quantile(errors, 0.5), p90: quantile(errors, 0.9) },
  };
}
