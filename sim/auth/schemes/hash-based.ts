import type { Scheme } from '../scheme.ts';
import { hors } from './hors.ts';
import { hashList } from './straw-men/hash-list.ts';
import { twoLeaf } from './straw-men/two-leaf.ts';

export const HASH_BASED: Scheme[] = [hors, hashList, twoLeaf];
