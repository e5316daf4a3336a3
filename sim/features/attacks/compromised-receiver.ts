// A compromised receiver speaks as the sender, which works if all receivers share one key.
import { cell, judged, row, type Staging } from '../../auth/attacks/trial.ts';
import { keyingOf } from '../../auth/scheme.ts';
import { effectsInWords } from '../../run/adversary/wording.ts';
import { gooseRow, station, TRIP, runStation } from './station.ts';

const HOLDINGS = {
  group: {
    keys: ['K', 'K', 'K'],
    setting: 'one key for the group',
    has: 'It holds the group’s key, as it must in order to verify. That is all that the sender has.',
    makes: 'with a tag that it has made itself',
    refused: 'The tag is wrong.',
  },
  pairwise: {
    keys: ['K₂ and K₃', 'K₂', 'K₃'],
    setting: 'a key for each receiver',
    has: 'It holds only the key that it shares with the sender, so it can make only the tag that it checks itself.',
    makes: 'with its own tag new and relay 3’s tag old',
    refused:
      'Relay 3 checks its own tag, under a key that relay 2 never had. The price is a tag for every receiver.',
  },
  public: {
    keys: ['private key', 'public key', 'public key'],
    setting: 'receivers hold only a public key',
    has: 'It holds only the public key, so it knows no more than anyone on the cable.',
    makes: 'under the last signature that it saw',
    refused: 'With a signature, being able to verify does not make one able to sign.',
  },
};

export const compromisedReceiver: Staging = ({ core, scheme, seed }) => {
  const interventions = [TRIP, { atS: 0.05, kind: 'compromise', bay: 1 }];
  const scenario = station(seed, { id: scheme.id }, { faultMs: 5, interventions });
  const { genuine, sent, attack, check, valuesOf } = runStation(core, scenario);
  const last = genuine.findLast(({ at }) => at <= sent.at)!;
  const { keys, setting, has, makes, refused } = HOLDINGS[keyingOf(scheme) as keyof typeof HOLDINGS];
  const outcome = judged(
    check,
    setting,
    [
      {
        from: 'sender',
        to: 'receiver',
        title: 'A GOOSE message',
        text: 'Relay 1 publishes its state to relays 2 and 3. The adversary has taken over relay 2.',
        picture: [gooseRow('message', last)],
        values: valuesOf(last),
      },
      {
        from: 'adversary',
        title: 'Read its keys',
        text: has,
        picture: keys.map((key, i) => row(`relay ${i + 1}`, cell(key, i === 1 ? 'false' : 'marked'))),
      },
      {
        from: 'adversary',
        to: 'receiver',
        title: 'A false trip',
        text: `It sends relay 3 a trip with the next stNum, ${makes}.`,
        picture: [gooseRow('last genuine', last), gooseRow('forgery', sent, last)],
        values: valuesOf(sent),
      },
    ],
    {
      accepted: `A group’s tag shows only that some member made it. Relay 3 believes the trip, and ${effectsInWords([attack])}.`,
      refused,
    },
  );
  return { ...outcome, scenario };
};
