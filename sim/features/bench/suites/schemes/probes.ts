// Times each primitive through the core, with no scheme around it. No call does only one thing, so a probe also states
// what else it does, and the prices are solved for so that every probe's time adds up.
import type { Core } from '../../../../../wasm/index.ts';
import { BINARY_CURVES, PRIME_CURVES } from '../../../../auth/keys/groups.ts';
import { operation, PRIMITIVES, type Work } from '../../../../auth/work.ts';
import { predictor } from '../../calibration.ts';
import type { Case, Timing, Repeater } from '../../timing.ts';
import { arithmeticProbes } from './probes-arithmetic.ts';
import { basicProbes } from './probes-basic.ts';

/** Most of a probe's time is its own primitive, so the prices converge in a few passes. */
const PASSES = 30;

const RSA2048 = { modulusBits: 2048 };
/** The primitives that a profile needs beyond those that the schemes use at their default parameters. */
const FOR_A_PROFILE = [
  operation('rsa.longPublic', RSA2048, []),
  ...[...PRIME_CURVES, ...BINARY_CURVES].flatMap((curve) => [
    operation('curve.fixedBase', { curve }, []),
    operation('curve.doubleBase', { curve }, []),
    operation('scalar.multiply', { group: curve }, []),
  ]),
];

function less(timing: Timing, us: number): Timing {
  const lessUs = Math.min(timing.bestUs, us);
  return { ...timing, bestUs: timing.bestUs - lessUs, medianUs: timing.medianUs - lessUs };
}

export function probesFor(core: Core, repeated: Repeater, used: Work[], forProfile: boolean) {
  const makers = { ...basicProbes(core), ...arithmeticProbes(core) };
  const probes = new Map<string, { timed: Case; baseline?: Case; count: number; besides: Work[] }>();
  function add({ op, params: when }: Work): void {
    const name = JSON.stringify([op, when]);
    if (!(op in PRIMITIVES) || probes.has(name)) return;
    const { count, besides = [], run, isRight, without } = makers[op]!(when);
    const about = { id: op, impl: 'sigscope', batch: count, prices: { op, when } };
    const params = Object.keys(when).length > 0 && { params: when };
    probes.set(name, {
      timed: repeated({ ...about, ...params }, run, isRight),
      baseline: without && repeated(about, without, isRight),
      count,
      besides,
    });
    besides.forEach(within);
  }
  /** A primitive's own parts are not probed, because they matter only on devices that have no price for it. */
  function within(work: Work): void {
    if (work.count === 0) return;
    if (work.op in PRIMITIVES) add(work);
    else work.parts.forEach(within);
  }
  [...used, ...(forProfile ? FOR_A_PROFILE : [])].forEach(within);
  const all = [...probes.values()].sort((a, b) =>
    a.timed.id < b.timed.id ? -1 : Number(a.timed.id > b.timed.id),
  );

  function prices(timingOf: (timed: Case) => Timing): Timing[] {
    const gross = all.map(({ timed, baseline }) =>
      less(timingOf(timed), baseline ? timingOf(baseline).bestUs : 0),
    );
    let net = gross;
    for (let pass = 0; pass < PASSES; pass++) {
      const predict = predictor(net);
      net = gross.map((timing, i) => less(timing, predict(all[i]!.besides) / all[i]!.count));
    }
    return net;
  }
  return { cases: all.flatMap(({ timed, baseline }) => (baseline ? [timed, baseline] : timed)), prices };
}
