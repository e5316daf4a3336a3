import { attackTables } from '../run/adversary/wording.ts';
import type { TextTable } from '../run/kind.ts';
import { kindOf } from '../kinds/index.ts';
import type { Result } from '../run/result.ts';

/** The figures that only this kind of scenario has, and what came of any attacks, in words. */
export const kindTables = ({ scenario, lanes }: Result): TextTable[] => [
  ...kindOf(scenario).tables(lanes),
  ...attackTables(lanes),
];
