import { byId } from '../engine/validate.ts';
import type { Scheme } from './scheme.ts';
import { ecdsa } from './schemes/ecdsa.ts';
import { ARITHMETIC } from './schemes/arithmetic.ts';
import { HASH_BASED } from './schemes/hash-based.ts';
import { hmacGroup } from './schemes/hmac-group.ts';
import { hmac } from './schemes/hmac.ts';
import { lazyAggregate } from './schemes/lazy-aggregate.ts';
import { lomos } from './schemes/lomos/index.ts';
import { none } from './schemes/none.ts';
import { ra } from './schemes/ra/index.ts';
import { rsa } from './schemes/rsa.ts';
import { tesla } from './schemes/tesla.ts';

export const SCHEMES: readonly Scheme[] = [
  none,
  ecdsa,
  ra,
  lomos,
  rsa,
  lazyAggregate,
  hmac,
  hmacGroup,
  tesla,
  ...ARITHMETIC,
  ...HASH_BASED,
];

export const schemeById = (id: string): Scheme => byId(SCHEMES, id, 'scheme');
