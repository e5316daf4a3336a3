import type { Scheme } from '../scheme.ts';

export const ARITHMETIC: Scheme[] = [];
