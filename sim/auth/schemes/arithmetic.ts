import type { Scheme } from '../scheme.ts';
import { condensedRsa } from './condensed-rsa.ts';
import { dsa } from './dsa.ts';
import { ecdsaBinary } from './ecdsa.ts';
import { onlineOffline } from './online-offline.ts';
import { lmrs, neven } from './sequential.ts';

export const ARITHMETIC: Scheme[] = [ecdsaBinary, dsa, condensedRsa, onlineOffline, lmrs, neven];
