// Distances are CIEDE2000, in which about 2 is just noticeable. Colour blindness is Machado's model, at its severest.
import { readFileSync } from 'node:fs';
import {
  clampRgb,
  differenceCiede2000,
  filterDeficiencyDeuter,
  filterDeficiencyProt,
  filterDeficiencyTrit,
  interpolate,
  lrgb,
  wcagContrast,
} from 'culori';
import { describe, expect, test } from 'vitest';
import { schemeById, SCHEMES } from '../../sim/auth/registry.ts';
import { kindOf } from '../../sim/kinds/index.ts';
import { PRESETS } from '../../sim/scenarios/presets.ts';
import { QUESTIONS } from '../../sim/features/explore/questions.ts';
import { LESSONS } from '../../sim/features/lessons/built-in.ts';
import { PAPERS } from '../../sim/features/papers/list.ts';
import { claimsOf } from '../../sim/features/papers/paper.ts';

const css = readFileSync(new URL('../../web/ui/styles/theme.css', import.meta.url), 'utf8');
const inBothThemes = (name) =>
  [...css.matchAll(new RegExp(`--${name}: (.+);`, 'g'))].map(([, value]) => value);
const mixed = (color, other, share) => interpolate([color, other])(share);

/** The model's matrices are for linear light, and culori would apply them to encoded values. */
const seenWith = (filter) => (color) => ({
  ...clampRgb(filter({ ...lrgb(color), mode: 'rgb' })),
  mode: 'lrgb',
});
const EYES = {
  protanopia: seenWith(filterDeficiencyProt()),
  deuteranopia: seenWith(filterDeficiencyDeuter()),
  tritanopia: seenWith(filterDeficiencyTrit()),
};

const idsIn = (scenario) =>
  (scenario.schemes ?? kindOf(scenario).schema.parse({ kind: scenario.kind }).schemes).map(
    (lane) => lane.id ?? lane,
  );
const pairsOf = (ids) => ids.flatMap((a) => ids.filter((b) => a < b).map((b) => `${a} ${b}`));

const RACED = [
  ...PRESETS.map(({ scenario }) => scenario),
  ...LESSONS.flatMap(({ runs }) => [...runs.values()].flatMap((run) => run.scenario ?? [])),
  ...QUESTIONS.map(({ plan }) => plan.scenario),
  ...PAPERS.flatMap(claimsOf).flatMap(({ run }) => run?.scenario ?? []),
].flatMap((scenario) => pairsOf(idsIn(scenario)));
const HASH_BASED = pairsOf(['lomos', 'hors', 'tv-hors', 'merkle-ots', 'hash-list', 'two-leaf']);
const COMPARED = [...new Set([...RACED, ...HASH_BASED])];

describe.each(['light', 'dark'])('in the %s theme', (theme) => {
  const [card, inset, ink, lift] = ['card', 'inset', 'ink', 'lift'].map(
    (name) => inBothThemes(name)[Number(theme === 'dark')],
  );
  // As in web/ui/colors.ts.
  const shown = (id) => mixed(schemeById(id).color, 'white', parseFloat(lift) / 100);
  const ids = SCHEMES.map(({ id }) => id);
  const closerThan = (least, pairs, eye = (color) => color) =>
    pairs.filter((pair) => differenceCiede2000()(...pair.split(' ').map((id) => eye(shown(id)))) < least);

  test('every colour has WCAG’s contrast, as a mark and as text', () => {
    expect(ids.filter((id) => wcagContrast(shown(id), card) < 3)).toEqual([]);
    expect(ids.filter((id) => wcagContrast(mixed(shown(id), ink, 0.4), inset) < 4.5)).toEqual([]);
  });

  test('no two schemes look alike, and those that are compared are further apart', () => {
    expect(COMPARED).toContain('ecdsa-binary rsa');
    expect(closerThan(9, pairsOf(ids))).toEqual([]);
    expect(closerThan(15, COMPARED)).toEqual([]);
  });

  test.each(Object.keys(EYES))('schemes that are compared can be told apart with %s', (sight) => {
    expect(closerThan(8, COMPARED, EYES[sight])).toEqual([]);
  });
});
