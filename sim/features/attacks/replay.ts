// Replays a recorded trip. An authenticator does not show that a message is new.
import { cell, judged, row, type Staging } from '../../auth/attacks/trial.ts';
import { effectsInWords } from '../../run/adversary/wording.ts';
import { gooseRow, station, TRIP, runStation } from './station.ts';

/** The fault is short, so that the replay arrives before even a TESLA key is disclosed. */
const FAULT_MS = 2;

export const replay: Staging = ({ core, scheme, defended, seed }) => {
  const keys = { faultMs: FAULT_MS, durationS: 0.2, freshnessCheck: defended, interventions: [TRIP] };
  const quiet = station(seed, { id: scheme.id }, keys);
  const before = runStation(core, quiet);
  const titled = (title: string) => before.genuine.find(({ message }) => message.title === title)!;
  const [trip, reset] = [titled('trip'), titled('reset')];
  const atS = (Math.ceil(reset.at / 1e3) + 1) / 1e6;
  const scenario = { ...quiet, interventions: [TRIP, { atS, kind: 'replay', bay: 1 }] };
  const { sent, attack, check, valuesOf } = runStation(core, scenario);
  const harm = effectsInWords([attack]);
  const outcome = judged(
    check,
    defended ? 'freshness check on' : 'freshness check off',
    [
      {
        from: 'sender',
        to: 'receiver',
        title: 'A real trip',
        text: 'A fault strikes and the breakers open. The adversary records the message.',
        picture: [gooseRow('trip', trip)],
        values: before.valuesOf(trip),
      },
      {
        from: 'sender',
        to: 'receiver',
        title: 'The fault is over',
        text: 'The relay raises stNum and withdraws its trip, and the breakers close.',
        picture: [gooseRow('trip', trip), gooseRow('reset', reset)],
        values: before.valuesOf(reset),
      },
      {
        from: 'adversary',
        to: 'receiver',
        title: 'The trip again',
        text: 'It sends the recording, byte for byte. It needs no key and computes nothing.',
        picture: [gooseRow('trip', trip), gooseRow('reset', reset), gooseRow('replay', sent, reset)],
        values: valuesOf(sent),
      },
    ],
    {
      accepted: 'An authenticator says who made a message, but not whether it is new.',
      refused: 'The message is the sender’s own, but the receiver remembers how far the stream has come.',
      picture: [row('then', harm ? cell(harm, 'false') : cell('no breaker moves', 'good'))],
    },
  );
  return { ...outcome, scenario };
};
