// What came of a run's attacks, in words.
import { group } from 'd3-array';
import { sum } from '../../engine/math.ts';
import type { TextTable } from '../kind.ts';
import { listed, number, percent } from '../wording.ts';
import { EFFECTS, type AttackResult, type Effect } from './book.ts';

interface Attacked {
  label: string;
  attacks: AttackResult[];
}

/** Beyond this many, the table has the rest. */
const MOST_IDLE_NAMED = 3;

/** Such as "3 breakers open"; empty if nothing followed. */
export const effectsInWords = (attacks: AttackResult[]): string =>
  listed(
    Object.entries(EFFECTS).flatMap(([effect, [one, several]]) => {
      const count = sum(attacks.map(({ effects }) => effects[effect as Effect] ?? 0));
      return count === 0 ? [] : [count === 1 ? one : `${number(count)} ${several}`];
    }),
  );

const names = (lanes: Attacked[]) => listed(lanes.map(({ label }) => label));
const named = ({ kind, atS }: AttackResult) => `${kind} at ${atS} s`;

function deceptions(lanes: Attacked[]): string[] {
  const any = (what: 'sent' | 'accepted') =>
    lanes.filter(({ attacks }) => attacks.some((one) => one[what] > 0));
  if (any('sent').length === 0) return [];
  const fooled = any('accepted');
  if (fooled.length === 0) return ['No scheme accepts the adversary’s messages.'];
  const only = fooled.length < lanes.length ? 'Only ' : '';
  const harms = [...group(fooled, ({ attacks }) => effectsInWords(attacks))].filter(([harm]) => harm);
  const claim = `${only}${names(fooled)} accept${fooled.length > 1 ? '' : 's'} the adversary’s messages.`;
  if (harms[0]?.[1].length === fooled.length) return [`${claim} So ${harms[0][0]}.`];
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

function idle(lanes: Attacked[]): string[] {
  const cases = lanes.flatMap((lane) => lane.attacks.filter((one) => one.idle).map((one) => ({ lane, one })));
  return [...group(cases, ({ one }) => `${named(one)} ${one.idle!}`).values()]
    .slice(0, MOST_IDLE_NAMED)
    .map((same) => {
      const those = [...new Set(same.map(({ lane }) => lane))];
      const where = those.length < lanes.length ? ` under ${names(those)}` : '';
      return `The ${named(same[0]!.one)} does nothing${where}, because ${same[0]!.one.idle!}.`;
    });
}

/** The one of the sentences that matters more than any deadline, if any does. A flood is after the deadline itself. */
export const breachIn = (lanes: Attacked[]): string | undefined =>
  lanes.some(({ attacks }) => attacks.some(({ kind, accepted }) => kind !== 'flood' && accepted > 0))
    ? deceptions(lanes)[0]
    : undefined;

export const attackSentences = (lanes: Attacked[]): string[] => [
  ...idle(lanes),
  ...deceptions(lanes),
  ...floods(lanes),
];

function outcome(attack: AttackResult): string {
  const { during, idle: reason } = attack;
  if (reason) return `nothing, because ${reason}`;
  if (during) return `${number(during.missed)} of ${number(during.expected)} genuine deliveries missed`;
  return effectsInWords([attack]) || '–';
}

export function attackTables(lanes: Attacked[]): TextTable[] {
  const rows = lanes.flatMap(({ label, attacks }) =>
    attacks.map((attack) => [
      `${label}, ${named(attack)}`,
      number(attack.sent),
      number(attack.accepted),
      Object.keys(attack.refused).join(', ') || '–',
      outcome(attack),
    ]),
  );
  const columns = ['scheme and attack', 'sent', 'accepted', 'stopped by', 'what follows'];
  return rows.length > 0 ? [{ caption: 'Attacks', columns, rows }] : [];
}
