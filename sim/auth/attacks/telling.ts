// Shorthands for telling an attack.
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Bytes } from '../../base/bytes.ts';
import type { AttackCell, TrialOutcome, AttackRow, AttackStep, CellTone } from './trial.ts';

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
  moral: { accepted: string; refused: string } & Pick<AttackStep, 'picture'>,
): TrialOutcome {
  const forged = check === 'ok';
  const text = forged ? moral.accepted : moral.refused;
  const ruling = row(
    'verifier',
    forged ? cell('every check passes', 'false') : cell(`the ${check} check fails`, 'good'),
  );
  const picture = moral.picture ?? [...(steps.at(-1)!.picture ?? []), ruling];
  const verdict: AttackStep = { from: 'receiver', title: forged ? 'Accepted' : 'Refused', text, picture };
  return { forged, check, setting, steps: [...steps, verdict] };
}
