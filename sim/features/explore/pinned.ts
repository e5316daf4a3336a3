// Compares a pinned study with the present one, in one figure and in words.
import { isScenarioInput, type ScenarioInput } from '../../scenarios/changes.ts';
import { KINDS } from '../../kinds/index.ts';
import { SCHEMES } from '../../auth/registry.ts';
import { plural } from '../../base/wording.ts';
import type { Slice } from '../sweep/grouping.ts';
import { describeKey, keysVaried, type Axis, type AxisValue } from '../sweep/axis.ts';
import { axisValueInWords, midSentence, settingInWords } from '../sweep/in-words.ts';
import type { Study } from '../sweep/study.ts';
import { sameJson } from './command.ts';

export const pinnedLabel = (label: string): string => `${label} (pinned)`;

/** Adds the pinned rows to a slice. Each slice has at most one axis, and nothing is added if their axes differ. */
export function withPinned(now: Slice, pinned: Slice | undefined): Slice {
  const [axis, other] = [now.axes[0], pinned?.axes[0]];
  if (!pinned || axis?.key !== other?.key) return now;
  const values = [...new Set([...(axis?.values ?? []), ...(other?.values ?? [])])];
  const rows = pinned.rows.map((row) => ({
    ...row,
    label: pinnedLabel(row.label),
    point: other ? values.indexOf(other.values[row.point]!) : 0,
  }));
  const reachesZero = axis?.scale === 'log' && values.some((value) => Number(value) <= 0);
  const axes = axis ? [{ ...axis, values, ...(reachesZero && { scale: 'linear' as const }) }] : [];
  return { ...now, axes, rows: [...now.rows, ...rows] };
}

/** The study's settings with their defaults filled in. A lane's keys follow its label, as in `RA.poolTokens`. */
function settingsOf({ scenario: { schemes, ...given } }: Study): ScenarioInput {
  const lanes = schemes.flatMap(({ id, label, ...own }) => {
    const defaults = SCHEMES.find((scheme) => scheme.id === id)?.params.safeParse({}).data;
    return Object.entries({ ...defaults, ...own }).map(([key, value]) => [`${label}.${key}`, value] as const);
  });
  const defaults = KINDS.find(({ id }) => id === given.kind)?.schema.safeParse({ kind: given.kind }).data;
  return { ...defaults, schemes: undefined, ...given, ...Object.fromEntries(lanes) };
}

/** Undefined for a value that is too large for a sentence, such as a list of streams. */
function settingValue(key: string, unit: string | undefined, value: unknown): string | undefined {
  if (value === undefined) return 'not set';
  if (typeof value === 'object')
    return isScenarioInput(value) && typeof value.name === 'string' ? value.name : undefined;
  return axisValueInWords({ key, unit }, value as AxisValue);
}

/** Describes each setting in which the two studies differ, except those that the pinned study varies. */
function differences(pinned: Study, now: Study): string[] {
  const [kindBefore, kindNow] = [pinned, now].map(
    ({ scenario: { kind } }) => KINDS.find(({ id }) => id === kind)?.name ?? kind,
  );
  if (kindBefore !== kindNow) return [`scenario ${kindBefore!} (now ${kindNow!})`];
  const [before, after] = [settingsOf(pinned), settingsOf(now)];
  const [variedBefore, variedNow] = [keysVaried(pinned.axes), keysVaried(now.axes)];
  // A lane that only one study has shows in the chart and the table.
  const isShared = (key: string) =>
    !key.includes('.') ||
    [pinned, now].every(({ scenario }) => scenario.schemes.some(({ label }) => key.startsWith(`${label}.`)));
  const changed = Object.keys({ ...before, ...after })
    .filter((key) => !variedBefore.includes(key) && isShared(key))
    .filter((key) => variedNow.includes(key) || !sameJson(before[key], after[key]))
    .map((key) => {
      const { title, unit } = describeKey(key, pinned.scenario);
      const was = settingValue(key, unit, before[key]);
      const is = variedNow.includes(key) ? 'varied' : settingValue(key, unit, after[key]);
      return was && is && was !== is
        ? `${midSentence(title)} ${was} (now ${is})`
        : `different ${midSentence(title)}`;
    });
  return pinned.seeds === now.seeds
    ? changed
    : [...changed, `${plural(pinned.seeds, 'seed')} (now ${now.seeds})`];
}

/** Where the pinned point lies on the `fixed` axes, and how its study differs from the present one. It may be empty. */
export const pinnedInWords = (fixed: Axis[], pinned?: Study, now?: Study): string =>
  [settingInWords(fixed, false), ...(pinned && now ? differences(pinned, now) : [])]
    .filter(Boolean)
    .join('; ');
