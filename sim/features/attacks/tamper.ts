// Alters a bit that a scheme may not cover. A high stNum then makes every genuine message look old.
import { cell, judged, row, type Staging } from '../../auth/attacks/trial.ts';
import { isVerified } from '../../engine/delivery.ts';
import type { LaneResult } from '../../run/result.ts';
import { gooseRow, station, TRIP, runStation } from './station.ts';

/** Describes the lane's coverage as a setting, as the cells of a picture and as a sentence. */
function coverageOf({ coveredBits, shortFormRatio }: LaneResult) {
  if (coveredBits === 0)
    return {
      setting: 'nothing covered',
      cells: [cell('nothing', 'empty')],
      sentence: 'Here no bit is authenticated.',
    };
  if (coveredBits !== 'all')
    return {
      setting: `only ${coveredBits} essential bits covered`,
      cells: [cell('the state', 'marked'), '+', cell('8 bits of each counter', 'marked')],
      sentence: `Here the scheme is set to sign only ${coveredBits} essential bits of each message, and the stream’s static fields. That is the papers’ way, and not the default.`,
    };
  const setting = 'the whole message covered';
  if (shortFormRatio === null)
    return { setting, cells: [cell('everything', 'marked')], sentence: 'Here every bit is authenticated.' };
  return {
    setting,
    cells: [cell('the code: what changes', 'marked'), '+', cell('the template: all the rest', 'marked')],
    sentence:
      'Here every bit is authenticated, either in a short code or in a template that was signed in advance.',
  };
}

export const tamper: Staging = ({ core, scheme, defended, seed }) => {
  const isEssential = !defended && 'coverage' in scheme.params.shape;
  const choice = {
    id: scheme.id,
    ...(isEssential && { label: `${scheme.name}, essential`, coverage: 'essential' }),
  };
  const traffic = { heartbeatMs: 15, faultMs: 100, durationS: 0.03 };
  const interventions = [{ atS: 0, kind: 'tamper', field: 'high-counter', bay: 1 }, TRIP];
  const scenario = station(seed, choice, { ...traffic, interventions });
  const { genuine, sent, lane, deliveries, check, valuesOf } = runStation(core, scenario);
  const undisturbed = runStation(core, { ...scenario, interventions: [TRIP] });
  const original = undisturbed.genuine[0]!;
  const trip = genuine.find(({ message }) => message.title === 'trip')!;
  const heard = deliveries.some(({ message, outcome }) => message === trip.message.id && isVerified(outcome));

  const { setting, cells, sentence } = coverageOf(lane);
  const place = lane.shortFormRatio === null ? 'covered' : 'in the template';
  const outcome = judged(
    check,
    setting,
    [
      {
        from: 'sender',
        to: 'adversary',
        title: 'A heartbeat',
        text: `A relay raises stNum at every event, and subscribers ignore any lower one. ${sentence}`,
        picture: [gooseRow('message', original), row('covered', ...cells)],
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
      refused: `The flipped bit is ${place}, so the altered heartbeat is thrown away and its stNum with it.`,
      picture: [
        row('the real trip', heard ? cell('opens the breakers', 'good') : cell('is ignored', 'false')),
      ],
    },
  );
  return { ...outcome, scenario };
};
