import { KeyError } from '../base/input-error.ts';
import { byId } from '../base/validate.ts';
import type { Scheme } from './scheme.ts';
import { amortized } from './schemes/amortized/index.ts';
import { bgls } from './schemes/bgls.ts';
import { condensedRsa } from './schemes/condensed-rsa.ts';
import { declared } from './schemes/declared.ts';
import { dsa } from './schemes/dsa.ts';
import { ecdsa, ecdsaBinary } from './schemes/ecdsa.ts';
import { ed25519 } from './schemes/ed25519.ts';
import { falcon } from './schemes/falcon.ts';
import { gmac } from './schemes/gmac.ts';
import { hmacGroup } from './schemes/hmac-group.ts';
import { hmac } from './schemes/hmac.ts';
import { hors } from './schemes/hors/index.ts';
import { lazyAggregate } from './schemes/lazy-aggregate.ts';
import { lomos } from './schemes/lomos/index.ts';
import { merkleOts } from './schemes/merkle-ots/index.ts';
import { mlDsa } from './schemes/ml-dsa.ts';
import { multiMac } from './schemes/multi-mac.ts';
import { none } from './schemes/none.ts';
import { onlineOffline } from './schemes/online-offline.ts';
import { ra } from './schemes/ra/index.ts';
import { rsa } from './schemes/rsa.ts';
import { lmrs, neven } from './schemes/sequential.ts';
import { hashList } from './schemes/straw-men/hash-list.ts';
import { twoLeaf } from './schemes/straw-men/two-leaf.ts';
import { tesla } from './schemes/tesla/index.ts';
import { tvHors } from './schemes/tv-hors/index.ts';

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
  gmac,
  multiMac,
  amortized,
  ecdsaBinary,
  dsa,
  condensedRsa,
  onlineOffline,
  hors,
  tvHors,
  merkleOts,
  hashList,
  twoLeaf,
  lmrs,
  neven,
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
