// What a scheme does not cover can be changed, and a high stNum makes every genuine message look old.
import { cell, judged, row } from '../../auth/attacks/telling.ts';
import type { Staging } from '../../auth/attacks/trial.ts';
import { isVerified } from '../../engine/delivery.ts';
import { gooseRow, station, TRIP, watch } from './station.ts';

export const tamper: Staging = ({ core, scheme, defended, seed }) => {
  const choice = {
    id: scheme.id,
    ...('coverage' in scheme.params.shape && !defended && { coverage: 'essential' }),
  };
  const traffic = { heartbeatMs: 15, faultMs: 100, durationS: 0.03 };
  const interventions = [{ atS: 0, kind: 'tamper', field: 'high-counter', bay: 1 }, TRIP];
  const scenario = station(seed, choice, { ...traffic, interventions });
  const { genuine, sent, lane, deliveries, check, valuesOf } = watch(core, scenario);
  const undisturbed = watch(core, { ...scenario, interventions: [TRIP] });
  const original = undisturbed.genuine[0]!;
  const trip = genuine.find(({ message }) => message.title === 'trip')!;
  const heard = deliveries.some(({ message, outcome }) => message === trip.message.id && isVerified(outcome));

  const bits = lane.coveredBits;
  const covered =
    bits === 'all' ? 'everything' : bits === 0 ? 'nothing' : 'the state, and 8 bits of each counter';
  const setting =
    bits === 'all' ? 'the whole message covered' : bits === 0 ? 'nothing covered' : `${bits} bits covered`;
  const coverage =
    bits === 'all'
      ? 'Here every bit is authenticated.'
      : bits === 0
        ? 'Here no bit is authenticated.'
        : `This scheme pays for every bit, so it covers only ${bits} of them.`;
  const outcome = judged(
    check,
    setting,
    [
      {
        from: 'sender',
        to: 'adversary',
        title: 'A heartbeat',
        text: `A relay raises stNum at every event, and subscribers ignore any lower one. ${coverage}`,
        picture: [
          gooseRow('message', original),
          row('covered', cell(covered, bits === 0 ? 'empty' : 'marked')),
        ],
        values: undisturbed.valuesOf(original),
      },
      {
        from: 'adversary',
        to: 'receiver',
        title: 'A high stNum',
        text: 'On the cable, it flips one high bit of stNum and leaves the authenticator as it is.',
        picture: [gooseRow('genuine', original), gooseRow('altered', sent, original)],
        values: valuesOf(sent),
      },
      {
        from: 'sender',
        to: 'receiver',
        title: 'A real trip',
        text: 'Then a fault strikes, and the relay sends a genuine trip with its own next stNum.',
        picture: [gooseRow('altered', sent, original), gooseRow('trip', trip)],
      },
    ],
    {
      accepted: 'The altered heartbeat passes, and from then on every genuine message looks old.',
      refused: 'The flipped bit is covered, so the altered heartbeat is thrown away and its stNum with it.',
      picture: [
        row('the real trip', heard ? cell('opens the breakers', 'good') : cell('is ignored', 'false')),
      ],
    },
  );
  return { ...outcome, scenario };
};
