// The list of schemes. A new built-in scheme is one file or folder in schemes/, and one entry here.
//
// Each thread has its own instance of this module, and so its own list. A plug-in is added only in the threads that
// run it, so a worker can run a lane with a plug-in that no other thread has loaded.
import { KeyError } from '../base/input-error.ts';
import { byId } from '../base/validate.ts';
import { schemes } from './scheme-list.ts';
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
import { hors } from './schemes/hors.ts';
import { hybrid } from './schemes/hybrid.ts';
import { lazyAggregate } from './schemes/lazy-aggregate.ts';
import { lomos } from './schemes/lomos.ts';
import { merkleOts } from './schemes/merkle-ots/index.ts';
import { mlDsa } from './schemes/ml-dsa.ts';
import { multiMac } from './schemes/multi-mac.ts';
import { none } from './schemes/none.ts';
import { onlineOffline } from './schemes/online-offline.ts';
import { ra } from './schemes/ra/index.ts';
import { rsa } from './schemes/rsa.ts';
import { lmrs, neven } from './schemes/sequential.ts';
import { slhDsa } from './schemes/slh-dsa.ts';
import { hashList, twoLeaf } from './schemes/straw-men/index.ts';
import { tesla } from './schemes/tesla.ts';
import { tvHors } from './schemes/tv-hors/index.ts';

schemes.push(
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
  slhDsa,
  hybrid,
  declared,
);

export const SCHEMES: readonly Scheme[] = schemes;

/** Adds a plug-in, which implements the same `Scheme` as the built-in schemes, to this thread's list. */
export function addScheme(scheme: Scheme): Scheme {
  if (schemes.some(({ id }) => id === scheme.id))
    throw new KeyError(['id'], `there is already a scheme called ${scheme.id}`);
  schemes.push(scheme);
  withdrawn.delete(scheme.id);
  return scheme;
}

const withdrawn = new Map<string, Scheme>();

/** Takes a plug-in off this thread's list. `schemeById` still finds it, for the results that are still shown. */
export function withdrawScheme(id: string): void {
  const at = schemes.findIndex((scheme) => scheme.id === id && scheme.own === 'plug-in');
  if (at >= 0) withdrawn.set(id, schemes.splice(at, 1)[0]!);
}

export const schemeById = (id: string): Scheme => withdrawn.get(id) ?? byId(SCHEMES, id, 'scheme');
