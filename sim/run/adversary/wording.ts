// The outcomes of a run's attacks, in words.
import { greatest, group } from 'd3-array';
import { sum } from '../../base/math.ts';
import { duration, listed, number, percent, plural } from '../../base/wording.ts';
import { causeInWords } from '../causes.ts';
import { EFFECTS, type AttackOutcome, type Effect } from './attack-log.ts';

interface Attacked {
  label: string;
  attacks: AttackOutcome[];
}

/** The verdict makes at most this many remarks. The table of attacks has the rest. */
const MOST_REMARKS = 3;

/** Such as "3 breakers open"; empty if nothing followed. */
export const effectsInWords = (attacks: AttackOutcome[]): string =>
  listed(
    Object.entries(EFFECTS).flatMap(([effect, [one, several]]) => {
      const count = sum(attacks.map(({ effects }) => effects[effect as Effect] ?? 0));
      return count === 0 ? [] : [count === 1 ? one : `${number(count)} ${several}`];
    }),
  );

const names = (lanes: Attacked[]) => listed(lanes.map(({ label }) => label));
export const attackName = ({ kind, atS }: AttackOutcome) => `${kind} at ${atS} s`;

function deceptions(lanes: Attacked[]): string[] {
  const deceived = lanes.filter(({ attacks }) => attacks.some(({ accepted }) => accepted > 0));
  const tested = lanes.filter(({ attacks }) => attacks.some(({ sent, unchecked }) => sent > 0 && !unchecked));
  const untested = lanes.some((lane) => !tested.includes(lane));
  if (deceived.length === 0) {
    if (tested.length === 0) return [];
    const who = untested ? `${names(tested)} ${tested.length > 1 ? 'are' : 'is'} not` : 'No scheme is';
    const hasFirstCopies = lanes.some(({ attacks }) => attacks.some(({ firstCopies }) => firstCopies));
    if (hasFirstCopies) return [`${who} deceived by the adversary’s messages.`];
    const refusers = `${names(tested)} refuse${tested.length > 1 ? '' : 's'}`;
    return [`${untested ? refusers : 'No scheme accepts'} the adversary’s messages.`];
  }
  const only = deceived.length < lanes.length && !untested ? 'Only ' : '';
  const harms = [...group(deceived, ({ attacks }) => effectsInWords(attacks))].filter(([harm]) => harm);
  const claim = `${only}${names(deceived)} accept${deceived.length > 1 ? '' : 's'} the adversary’s messages.`;
  if (harms[0]?.[1].length === deceived.length) return [`${claim} So ${harms[0][0]}.`];
  return [claim, ...harms.map(([harm, those]) => `Under ${names(those)}, ${harm}.`)];
}

function floods(lanes: Attacked[]): string[] {
  const counts = lanes.map(({ label, attacks }) => ({
    label,
    expected: sum(attacks.map(({ during }) => during?.expected ?? 0)),
    missed: sum(attacks.map(({ during }) => during?.missed ?? 0)),
  }));
  if (counts.every(({ expected }) => expected === 0)) return [];
  const misses = counts
    .filter(({ missed }) => missed > 0)
    .map(({ label, missed, expected }) => `${percent(missed, expected)} under ${label}`);
  return [
    misses.length > 0
      ? `Of the genuine deliveries during the flood, those not on time are ${listed(misses)}.`
      : 'Every genuine delivery during the flood is on time.',
  ];
}

/** Why an attack that was made reached no receiver's check, as a clause. */
function whyUnchecked({ refused }: AttackOutcome): string {
  const [cause] = greatest(Object.entries(refused), ([, count]) => count) ?? [];
  return cause === undefined ? 'no receiver has given a verdict on it' : causeInWords(cause);
}

/** The sentence about an attack that neither deceived nor was simply refused. `where` names the lanes. */
function remarkOn(attack: AttackOutcome, where: string): string | undefined {
  const { idle, unchecked, firstCopies } = attack;
  if (idle) return `The ${attackName(attack)} does nothing${where}, because ${idle}.`;
  if (unchecked)
    return `The ${attackName(attack)} proves nothing${where}: nothing was checked, because ${whyUnchecked(attack)}.`;
  if (!firstCopies) return undefined;
  const { deliveries, oldestUs } = firstCopies;
  const [verb, age] = deliveries > 1 ? ['get', 'at most '] : ['gets', ''];
  return `The ${attackName(attack)} fills a gap${where}: ${plural(deliveries, 'receiver')} that had lost the original ${verb} the genuine message, ${age}${duration(oldestUs)} old.`;
}

/** Lanes with the same remark share a sentence. */
function remarks(lanes: Attacked[]): string[] {
  const cases = lanes.flatMap((lane) =>
    lane.attacks.filter((attack) => remarkOn(attack, '')).map((attack) => ({ lane, attack })),
  );
  const gist = ({ attack }: (typeof cases)[number]) =>
    attack.firstCopies ? `${attackName(attack)} ${attack.firstCopies.deliveries}` : remarkOn(attack, '');
  return [...group(cases, gist).values()].slice(0, MOST_REMARKS).map((same) => {
    const those = [...new Set(same.map(({ lane }) => lane))];
    const { attack } = greatest(same, (one) => one.attack.firstCopies?.oldestUs ?? 0)!;
    return remarkOn(attack, those.length < lanes.length ? ` under ${names(those)}` : '')!;
  });
}

/** The sentence that says that an attack was accepted, which takes the headline. A flood only attacks the deadline. */
export const breachIn = (lanes: Attacked[]): string | undefined =>
  lanes.some(({ attacks }) => attacks.some(({ kind, accepted }) => kind !== 'flood' && accepted > 0))
    ? deceptions(lanes)[0]
    : undefined;

export const attackSentences = (lanes: Attacked[]): string[] => [
  ...remarks(lanes),
  ...deceptions(lanes),
  ...floods(lanes),
];

export function attackEffect(attack: AttackOutcome): string {
  const { during, idle: reason } = attack;
  if (reason) return `nothing, because ${reason}`;
  if (attack.unchecked) return 'nothing was checked';
  if (during) return `${number(during.missed)} of ${plural(during.expected, 'genuine delivery')} missed`;
  return effectsInWords([attack]) || (attack.firstCopies ? 'a lost message is delivered' : '–');
}
