import type { Scheme } from '../scheme.ts';
import { amortized } from './amortized/index.ts';
import { hors } from './hors.ts';
import { merkleOts } from './merkle-ots/index.ts';
import { multiMac } from './multi-mac.ts';
import { hashList } from './straw-men/hash-list.ts';
import { twoLeaf } from './straw-men/two-leaf.ts';
import { tvHors } from './tv-hors/index.ts';

export const HASH_BASED: Scheme[] = [hors, tvHors, merkleOts, hashList, twoLeaf, amortized, multiMac];
