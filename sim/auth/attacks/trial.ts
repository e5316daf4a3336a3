// One attack on one scheme, told as a sequence between three parties.
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Core } from '../../../wasm/index.ts';
import type { Scheme } from '../scheme.ts';
import type { Bytes } from '../../base/bytes.ts';
import type { Keyring } from '../keys/keyring.ts';

export type Party = 'sender' | 'adversary' | 'receiver';

/** `sign` is an operator between cells, `gone` cancels out, and `false` is the adversary's work. */
export type CellTone = 'plain' | 'marked' | 'false' | 'good' | 'gone' | 'empty' | 'sign';

interface AttackCell {
  text: string;
  tone: CellTone;
}

/** A line of a step's picture. Cells without text are drawn as a dense grid. */
export interface AttackRow {
  label: string;
  cells: AttackCell[];
}

export interface AttackStep {
  from: Party;
  /** Absent if nothing is sent. What goes from sender to receiver, the adversary sees. */
  to?: Party;
  title: string;
  text: string;
  picture?: AttackRow[];
  /** Real values in hexadecimal, by name. */
  values?: Record<string, string>;
}

interface TrialOutcome {
  /** Whether the ordinary verifier accepted what the sender never sent, or never sent again. */
  forged: boolean;
  /** The verifier's own word: `ok`, or the check that failed. */
  check: string;
  /** How the scheme was run, in a few words. */
  setting: string;
  /** The last is the verdict. */
  steps: AttackStep[];
  /** For a flood: genuine deliveries that were not on time, with it and in the same run without it. */
  missedDeadlines?: { expected: number; withFlood: number; withoutFlood: number };
  /** The scenario that was run, if the attack needed one. */
  scenario?: { kind: string; interventions: { atS: number; kind: string }[] };
}

export interface AttackTrial extends TrialOutcome {
  scheme: string;
  defended: boolean;
}

export type Staging = (given: {
  core: Core;
  scheme: Scheme;
  /** The keys of the sender that is attacked. */
  keys: Keyring;
  defended: boolean;
  seed: number;
}) => TrialOutcome;

export const cell = (text: string, tone: CellTone = 'plain'): AttackCell => ({ text, tone });

/** Text among the cells is an operator. */
export const row = (label: string, ...cells: (AttackCell | string)[]): AttackRow => ({
  label,
  cells: cells.map((one) => (typeof one === 'string' ? cell(one, 'sign') : one)),
});

export const product = (cells: AttackCell[]): (AttackCell | string)[] =>
  cells.flatMap((one, i) => (i > 0 ? ['×', one] : [one]));

export const inHex = (values: Record<string, Bytes | bigint>): Record<string, string> =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => [
      name,
      typeof value === 'bigint' ? value.toString(16) : bytesToHex(value),
    ]),
  );

/**
 * Ends the steps with the verifier's verdict, and the moral for whichever way it went. Unless the moral has a
 * picture, the last one stays up.
 */
export function judged(
  check: string,
  setting: string,
  steps: AttackStep[],
  conclusion: { accepted: string; refused: string } & Pick<AttackStep, 'picture'>,
): TrialOutcome {
  const forged = check === 'ok';
  const text = forged ? conclusion.accepted : conclusion.refused;
  const verdictRow = row(
    'verifier',
    forged ? cell('every check passes', 'false') : cell(`the ${check} check fails`, 'good'),
  );
  const picture = conclusion.picture ?? [...(steps.at(-1)!.picture ?? []), verdictRow];
  const verdict: AttackStep = { from: 'receiver', title: forged ? 'Accepted' : 'Refused', text, picture };
  return { forged, check, setting, steps: [...steps, verdict] };
}
