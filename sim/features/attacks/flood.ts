// Floods a verifier. Nothing is forged, but refusing the invalid messages delays the genuine ones.
import { cell, judged, row, type AttackRow, type Staging } from '../../auth/attacks/trial.ts';
import { duration, number } from '../../base/wording.ts';
import { priceOrigins } from '../../run/badges.ts';
import { gooseRow, station, TRIP, runStation } from './station.ts';

const FLOOD = { atS: 0.021, kind: 'flood', bay: 1, perS: 1000, forMs: 100 };
const SECOND_TRIP = { ...TRIP, atS: 0.07 };
const MOST_SHOWN = 4;

const loadOf = (verifyUs: number) => (FLOOD.perS * verifyUs) / 1e6;

function loadRow(label: string, verifyUs: number): AttackRow {
  const load = loadOf(verifyUs);
  const total = cell(`${number(100 * load)}%`, load > 1 ? 'false' : 'good');
  return row(label, cell(`${number(FLOOD.perS)} /s`), '×', cell(duration(verifyUs)), '=', total);
}

export const flood: Staging = ({ core, scheme, seed }) => {
  const traffic = { faultMs: 1000, burstMs: 16, durationS: 0.13, drainS: 4, deadlineMs: 20 };
  const quiet = station(seed, { id: scheme.id }, { ...traffic, interventions: [TRIP, SECOND_TRIP] });
  const scenario = { ...quiet, interventions: [TRIP, FLOOD, SECOND_TRIP] };
  const [baseline, flooded] = [runStation(core, quiet), runStation(core, scenario)];
  const { sent, attack, check, valuesOf } = flooded;
  const missed = ({ deliveries }: typeof baseline) =>
    deliveries.filter(({ outcome }) => outcome !== 'onTime').length;
  const missedDeadlines = {
    expected: flooded.deliveries.length,
    withFlood: missed(flooded),
    withoutFlood: missed(baseline),
  };

  const latencies = (label: string, { deliveries }: typeof baseline) =>
    row(
      label,
      ...deliveries
        .filter(({ receiver }) => receiver === 1)
        .slice(0, MOST_SHOWN)
        .map(({ outcome, settledAt, createdAt }) =>
          cell(duration((settledAt - createdAt) / 1e3), outcome === 'onTime' ? 'good' : 'false'),
        ),
    );
  const verifyUs = baseline.lane.phasesUs.verify!;
  const [price] = baseline.lane.prices.filter(({ op }) => op.endsWith('.verify'));
  // This adversary copies an authenticator in the short form, but another could claim the slower long form.
  const [, long] = baseline.lane.prices.filter(({ op }) => op === price!.op);
  const limit =
    long && loadOf(long.us) > 1
      ? ` But junk that claimed the long form would take ${duration(long.us)} to refuse, and this verifier could not keep up with that.`
      : '';
  const deadline = duration(1000 * traffic.deadlineMs);
  const { expected, withFlood, withoutFlood } = missedDeadlines;
  const cost = `${withFlood} of ${expected} genuine deliveries miss the deadline, and ${withoutFlood} without the flood.`;
  const outcome = judged(
    check,
    `${duration(verifyUs)} to verify`,
    [
      {
        from: 'sender',
        to: 'receiver',
        title: 'Trips and their repeats',
        text: `Left alone, this is how long each takes to reach relay 2 and be verified, against a deadline of ${deadline}. The times are simulated, on a ${price!.device} (${priceOrigins([price!])}).`,
        picture: [latencies('no flood', baseline)],
      },
      {
        from: 'adversary',
        title: 'Make junk',
        text: 'It puts the next counter under an old authenticator. That costs it nothing, and only a full check shows the junk for what it is.',
        picture: [
          gooseRow(
            'junk',
            sent,
            flooded.genuine.findLast(({ at }) => at <= sent.at),
          ),
        ],
        values: valuesOf(sent),
      },
      {
        from: 'adversary',
        to: 'receiver',
        title: `${number(FLOOD.perS)} a second`,
        text: `It sends ${number(attack.sent)} of them. Genuine messages join the same queue.`,
        picture: [
          loadRow('processor load', verifyUs),
          ...(long ? [loadRow('if in the long form', long.us)] : []),
        ],
      },
    ],
    {
      accepted: `Junk is believed. ${cost}`,
      refused: `All the junk is refused. ${cost}${limit}`,
      picture: [latencies('no flood', baseline), latencies('flood', flooded)],
    },
  );
  if (!outcome.forged)
    outcome.steps.at(-1)!.title = withFlood > withoutFlood ? 'Deadlines missed' : 'Still on time';
  return { ...outcome, missedDeadlines, scenario };
};
