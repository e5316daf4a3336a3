// Describes one attack on one scheme as a sequence of steps between three parties, with helpers to build it.
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Core } from '../../../wasm/index.ts';
import type { Scheme } from '../scheme.ts';
import type { Bytes } from '../../base/bytes.ts';
import type { Keyring } from '../keys/keyring.ts';

export type Party = 'sender' | 'adversary' | 'receiver';

/** `sign` marks an operator between cells, `gone` a factor that cancels, and `false` the adversary's work. */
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
  /** Absent if nothing is sent. The adversary sees everything that the sender sends to the receiver. */
  to?: Party;
  title: string;
  text: string;
  picture?: AttackRow[];
  /** Real values in hexadecimal, by name. */
  values?: Record<string, string>;
}

interface TrialOutcome {
  /** Whether the ordinary verifier accepted a forged or replayed message. */
  forged: boolean;
  /** The verifier's result, which is `ok` or the name of the check that failed. */
  check: string;
  /** How the scheme was run, in a few words. */
  setting: string;
  /** The last step is the verdict. */
  steps: AttackStep[];
  /** For a flood, this counts the genuine deliveries that were not on time, with and without the flood. */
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

/** A string among the cells is drawn as an operator. */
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
 * Appends the verifier's verdict to the steps, with the conclusion for that verdict. If the conclusion has no picture,
 * the previous step's picture is shown again.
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
