import { KeyError } from '../engine/input-error.ts';
import { byId } from '../engine/validate.ts';
import type { Scheme } from './scheme.ts';
import { bgls } from './schemes/bgls.ts';
import { declared } from './schemes/declared.ts';
import { ecdsa } from './schemes/ecdsa.ts';
import { ed25519 } from './schemes/ed25519.ts';
import { falcon } from './schemes/falcon.ts';
import { gmac } from './schemes/gmac.ts';
import { mlDsa } from './schemes/ml-dsa.ts';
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

const schemes: Scheme[] = [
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
  gmac,
  bgls,
  ed25519,
  mlDsa,
  falcon,
  declared,
];

export const SCHEMES: readonly Scheme[] = schemes;

/** For plug-ins. */
export function addScheme(scheme: Scheme): Scheme {
  if (schemes.some(({ id }) => id === scheme.id))
    throw new KeyError(['id'], `there is already a scheme called ${scheme.id}`);
  schemes.push(scheme);
  return scheme;
}

export const schemeById = (id: string): Scheme => byId(SCHEMES, id, 'scheme');
