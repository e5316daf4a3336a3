// Compares a claim with our figure for it. The keys of a finding are public: add to them, and change none.
import { number, withUnit } from '../../base/wording.ts';
import {
  OTHER_HARDWARE,
  EXACT,
  PREDICTION,
  type Claim,
  type Paper,
  type Tolerance,
  type ClaimValue,
} from './paper.ts';

export interface Measured {
  value: ClaimValue;
  /** The libraries that were timed for it, where that was not the C core. */
  backEnds: string[];
}

export interface Finding extends Pick<Claim, 'id' | 'title' | 'kind' | 'from' | 'unit' | 'published'> {
  paper: string;
  /** Null only for an input that has no counterpart in Sigscope. */
  ours: ClaimValue | null;
  /** Null for an input, since showing it again proves nothing. */
  agrees: boolean | null;
  matches: 'paper' | 'erratum' | null;
  tolerance: string | null;
  erratum: NonNullable<Claim['erratum']> | null;
  /** The verdict in a few words. */
  verdict: string;
  /** Another figure of ours that is relevant to the claim. */
  remark: string | null;
  /** The verdict, the erratum, the remark and how the figure was obtained. */
  note: string;
  /** The run that the figure is read from. If there are several `seeds`, the results of all are pooled. */
  scenario: Record<string, unknown> | null;
  seeds: number;
  /** The same figure on this machine, if that was measured. */
  here?: Measured;
}

export function toleranceOf({
  kind,
  from,
  unit,
  published,
  tolerance = EXACT,
}: Claim): Tolerance | undefined {
  if (kind === 'input') return undefined;
  if (kind === 'derived' || typeof published === 'string') return tolerance;
  return from === 'benchmark' && unit === '×' ? OTHER_HARDWARE : PREDICTION;
}

export const inWords = (value: ClaimValue | null, unit: string): string =>
  typeof value === 'number' ? withUnit(value, unit) : (value ?? '–');

function distance(ours: ClaimValue | null, target: ClaimValue): string {
  if (ours === target) return 'the same';
  if (typeof ours !== 'number' || typeof target !== 'number') return 'another answer';
  if (ours >= 2 * target) return `${number(ours / target, 2)} times as much`;
  const percent = number(100 * Math.abs(ours / target - 1), 2);
  return `${percent}% ${ours > target ? 'higher' : 'lower'}`;
}

function verdictOf(
  { kind, published, implied }: Claim,
  ours: ClaimValue | null,
  matches: Finding['matches'],
): string {
  if (kind === 'input') return 'An input, so not counted';
  if (kind === 'derived' && matches)
    return `Matches the ${matches}${implied && matches === 'paper' ? '’s arithmetic' : ''}`;
  return `${matches ? 'Agrees' : 'Disagrees'}: ${distance(ours, published)}`;
}

/** Rounds away the last digits, which hold the floating-point error of adding decimal fractions. */
const rounded = (value: ClaimValue | null) =>
  typeof value === 'number' ? Number(value.toPrecision(12)) : value;

export function judge(paper: Paper, claim: Claim, found: ClaimValue | null, remark?: string): Finding {
  const { id, title, kind, from, unit, erratum = null, run } = claim;
  const [ours, published] = [rounded(found), rounded(claim.published)!];
  const tolerance = toleranceOf(claim);
  const meets = (target?: ClaimValue) =>
    tolerance !== undefined &&
    (typeof ours === 'number' && typeof target === 'number'
      ? tolerance.holds(ours, target)
      : ours === target);
  const matches = meets(published) ? 'paper' : meets(erratum?.value) ? 'erratum' : null;
  const verdict = verdictOf({ ...claim, published }, ours, matches);
  const sentences = [
    `${verdict}${tolerance ? ` (${tolerance.words})` : ''}.`,
    erratum && `Erratum: ${erratum.reason}`,
    claim.note,
    remark,
    paper.sections.find(({ claims }) => claims.includes(claim))!.note,
  ];
  return {
    paper: paper.id,
    id,
    title,
    kind,
    from,
    unit,
    published,
    ours,
    agrees: tolerance ? matches !== null : null,
    matches,
    tolerance: tolerance?.words ?? null,
    erratum,
    verdict,
    remark: remark ?? null,
    note: sentences.filter(Boolean).join(' '),
    scenario: run?.scenario ?? null,
    seeds: run ? (run.seeds ?? 1) : 0,
  };
}

export function summaryOf(findings: Finding[]): string {
  const of = (kind: Claim['kind']) => findings.filter((finding) => finding.kind === kind);
  const share = (some: Finding[]) => `${some.filter(({ agrees }) => agrees).length} of ${some.length}`;
  const corrected = of('derived').filter(({ matches }) => matches === 'erratum').length;
  const errata = corrected > 0 ? `, ${corrected} of them once corrected` : '';
  const predictions = of('predicted').length > 0 ? ` Predictions that agree: ${share(of('predicted'))}.` : '';
  return `${share(of('derived'))} derived figures match${errata}.${predictions}`;
}
