// One attack on one scheme, told as a sequence between three parties.
import type { Core } from '../../../wasm/index.ts';
import type { Scheme } from '../scheme.ts';

export type Party = 'sender' | 'adversary' | 'receiver';

/** `sign` is an operator between cells, `gone` cancels out, and `false` is the adversary's work. */
export type CellTone = 'plain' | 'marked' | 'false' | 'good' | 'gone' | 'empty' | 'sign';

export interface AttackCell {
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

export interface TrialOutcome {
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
  defended: boolean;
  seed: number;
}) => TrialOutcome;
