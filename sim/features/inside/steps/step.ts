import type { Bytes } from '../../../base/bytes.ts';

export interface InsideStep {
  /** The value of the address's `step` parameter. */
  id: string;
  /** Its label in the row of steps. */
  name: string;
  stage: 'Ahead of time' | 'Signing' | 'On the wire' | 'Verifying';
  title: string;
  text: string;
  /** What the user's change does at this step. */
  note?: string;
  /** Lines of TeX. */
  equations?: string[];
  /** Whether each equation holds, as far as the verifier got. */
  holds?: boolean[];
  values?: [name: string, value: Bytes | string][];
}

/** The verifier's conditions in order, each as TeX followed by the verdicts that mean that it failed. */
export type VerifierChecks = [equation: string, ...failures: string[]][];

/** What a receiver checks of the message itself, in a lane that has templates or static fields. */
export function offlineChecks(
  lane: { hasTemplates: boolean; hasStaticFields: boolean },
  template: string,
): VerifierChecks {
  if (lane.hasTemplates) return [[template, 'template']];
  return lane.hasStaticFields ? [[tex`\text{the static fields match}`, 'static-field']] : [];
}

export const tex = String.raw;
