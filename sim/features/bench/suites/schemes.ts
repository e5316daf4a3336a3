// Times every scheme's four steps, and the primitives from which signing and verifying are predicted.
import { mean } from 'd3-array';
import { withParts } from '../../../auth/scheme.ts';
import { under } from '../../../base/input-error.ts';
import { predictor } from '../calibration.ts';
import { STEPS, type SchemeStep } from '../result.ts';
import {
  checked,
  interleave,
  shortSliceMs,
  repeater,
  type TimingLabel,
  type Case,
  type Timing,
  type Repeater,
} from '../timing.ts';
import { probesFor } from './schemes/probes.ts';
import { recordSteps, type RecordedSteps } from './schemes/recorded-steps.ts';
import { subjectsOf, type Entry, type BenchSubject } from './schemes/subjects.ts';
import { free, sameData, type KeyCreation } from './schemes/watched-keyring.ts';
import type { BenchMachine, Suite } from './suite.ts';

type Clocked = Pick<BenchMachine, 'core' | 'nowMs'>;

const about = ({ scheme, label, chosen }: BenchSubject, step: SchemeStep, batch: number): TimingLabel => ({
  id: `${scheme.id}.${step}`,
  impl: scheme.backEnd ?? 'sigscope',
  scheme: scheme.id,
  step,
  ...(label !== undefined && { label }),
  ...(Object.keys(chosen).length > 0 && { params: chosen }),
  batch,
});

function remake({ make }: KeyCreation): object {
  const value = make();
  free(value);
  return value;
}

/** The time to find an RSA key depends on luck, so key generation is averaged over several owners. */
function keygen(subject: BenchSubject, owners: RecordedSteps[]): Case[] {
  const creations = owners.flatMap(({ keys }) => keys.longTerm);
  if (creations.length === 0) return [];
  const isRight = (values: object[]) => creations.every(({ made }, i) => sameData(made, values[i]));
  return [checked(about(subject, 'keygen', owners.length), () => creations.map(remake), isRight)];
}

function offline(subject: BenchSubject, { keys, offlineOp }: RecordedSteps, repeated: Repeater): Case[] {
  const op = offlineOp ?? [...keys.offline.keys()][0] ?? '';
  const creation = keys.offline.get(op);
  if (!creation) return [];
  const known = { ...about(subject, 'offline', creation.count), per: op.slice(op.lastIndexOf('.') + 1) };
  const isRight = (value: object) => sameData(creation.made, value);
  return [repeated(known, () => remake(creation), isRight)];
}

function online(
  subject: BenchSubject,
  recorded: RecordedSteps,
  step: 'sign' | 'verify',
  repeated: Repeater,
): Case {
  const { authenticators, work } = recorded;
  const known = about(subject, step, authenticators.length);
  const { scheme, params, workload } = subject;
  const [{ op, params: when }] = work[step] as [(typeof work.sign)[number]];
  // A timing becomes a price only for the usual workload, so other messages or a path give no price.
  const asListed = Object.keys(subject.chosen).every((key) => key in params) && workload.hops === 1;
  if (scheme.backEnd && op in scheme.priced && asListed) known.prices = { op, when };
  if (step === 'verify') return repeated(known, recorded.verify, Boolean);
  known.bytes = mean(authenticators, ({ length }) => length);
  return repeated(known, recorded.sign, (made) => sameData(authenticators, made));
}

interface Depth {
  quick: boolean;
  steps?: readonly SchemeStep[];
  /** Times the primitives that these schemes use, or all that a profile needs. If absent, nothing is predicted. */
  primitives?: 'used' | 'all';
}

async function timeSubjects(
  { core, nowMs }: Clocked,
  subjects: BenchSubject[],
  depth: Depth,
): Promise<Timing[]> {
  const { quick, steps = STEPS, primitives } = depth;
  await Promise.all(subjects.map(async ({ scheme, params }) => scheme.load?.(params)));
  const repeated = repeater(nowMs);
  const seeds = quick || !steps.includes('keygen') ? [1] : [1, 2, 3];
  const prepared = subjects.map((subject) => {
    const owners = seeds.map((seed) => under([subject.scheme.id], () => recordSteps(core, subject, seed)));
    const first = owners[0]!;
    const cases = steps.flatMap((step) => {
      if (step === 'keygen') return keygen(subject, owners);
      return step === 'offline' ? offline(subject, first, repeated) : online(subject, first, step, repeated);
    });
    const inCore =
      withParts(subject).every(({ backEnd, own }) => !backEnd && !own) &&
      subject.scheme.capabilities.proves !== 'nothing';
    return { owners, cases, work: primitives && inCore ? first.work : undefined };
  });
  const used = prepared.flatMap(({ work }) => (work ? [...work.sign, ...work.verify] : []));
  const probes = primitives ? probesFor(core, repeated, used, primitives === 'all') : undefined;

  const cases = prepared.flatMap((subject) => subject.cases);
  const slow = cases.filter(({ step }) => step === 'keygen');
  const fast = [...cases.filter(({ step }) => step !== 'keygen'), ...(probes?.cases ?? [])];
  const sliceMs = shortSliceMs(nowMs);
  const timings = [
    ...(await interleave(slow, { warmUp: 0, rounds: quick ? 2 : 3 }, nowMs)),
    ...(await interleave(fast, { warmUp: 5, rounds: quick ? 20 : 80, sliceMs }, nowMs)),
  ];
  const timingOf = new Map([...slow, ...fast].map((one, i) => [one, timings[i]!]));
  for (const { keys } of prepared.flatMap(({ owners }) => owners)) keys.free();

  const prices = probes?.prices((one) => timingOf.get(one)!) ?? [];
  const predict = predictor(prices);
  const ofSchemes = prepared.flatMap(({ owners, cases: own, work }) =>
    own.map((one): Timing => {
      const timing = timingOf.get(one)!;
      if (!work || (one.step !== 'sign' && one.step !== 'verify')) return timing;
      return { ...timing, predictedUs: predict(work[one.step]) / owners[0]!.authenticators.length };
    }),
  );
  return [...ofSchemes, ...prices];
}

const isTimed = ({ scheme }: BenchSubject) => scheme.own !== 'declared';

/** Times these schemes on this machine. An entry is an id, or an id with parameters and workload keys. */
export const timeSchemes = (machine: Clocked, entries: Entry[], depth: Omit<Depth, 'primitives'>) =>
  timeSubjects(machine, subjectsOf(entries).filter(isTimed), depth);

export const schemesSuite: Suite = {
  id: 'schemes',
  async run(machine, quick, { subjects: chosen } = {}) {
    const subjects = chosen ?? subjectsOf();
    const depth: Depth = { quick, primitives: chosen ? 'used' : 'all' };
    const untimed = chosen?.find((subject) => !isTimed(subject));
    return {
      cases: await timeSubjects(machine, subjects.filter(isTimed), depth),
      notice:
        untimed &&
        `The scheme "${untimed.scheme.id}" is only figures that you give, so it has nothing to time.`,
    };
  },
};
