import type { Scheme } from '../scheme.ts';

export const HASH_BASED: Scheme[] = [];
