import type { TextTable } from './kind.ts';
import { kindOf } from './kinds.ts';
import type { Result } from './result.ts';

/** The figures that only this kind of scenario has, in words. */
export const kindTables = ({ scenario, lanes }: Result): TextTable[] => kindOf(scenario).tables(lanes);
