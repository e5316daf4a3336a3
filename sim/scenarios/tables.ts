import { attackTables } from './adversary/wording.ts';
import type { TextTable } from './kind.ts';
import { kindOf } from './kinds.ts';
import type { Result } from './result.ts';

/** The figures that only this kind of scenario has, and what came of any attacks, in words. */
export const kindTables = ({ scenario, lanes }: Result): TextTable[] => [
  ...kindOf(scenario).tables(lanes),
  ...attackTables(lanes),
];
