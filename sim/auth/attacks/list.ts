// Lists the attacks and the schemes that each is tried on. The code that runs them is loaded separately.
import { byId } from '../../base/validate.ts';
import { SCHEMES } from '../registry.ts';

export interface StagedAttack {
  id: string;
  name: string;
  summary: string;
  /** The defence that the user can turn on. */
  defence: string;
  /** The schemes tried with the defence off, and on. A scheme that cannot switch it is in only one list. */
  off: string[];
  on: string[];
}

const real = SCHEMES.filter(({ own, isSlow }) => !own && !isSlow);
const everyScheme = real.map(({ id }) => id);
const signatures = real.filter(({ capabilities }) => capabilities.signature).map(({ id }) => id);
const first = (id: string, ids: string[]) => [...new Set([id, ...ids])];

export const ATTACKS = [
  {
    id: 'token-reuse',
    name: 'Divide two signatures',
    summary:
      'The quotient of two products that share a token swaps one field for another in any later signature.',
    defence: 'A new token for every message',
    off: ['ra', 'condensed-rsa'],
    on: ['ra'],
  },
  {
    id: 'crt-fault',
    name: 'Glitch a token',
    summary: 'One wrong half of an RSA private operation gives away a prime factor.',
    defence: 'Check every private operation',
    off: ['ra'],
    on: ['ra'],
  },
  {
    id: 'unverified-aggregate',
    name: 'Steer the next signer',
    summary: 'A hop that extends an aggregate unverified can be made to sign a message that it never saw.',
    defence: 'Verify first, or randomise',
    off: ['neven', 'lmrs'],
    on: ['lazy-aggregate', 'neven', 'lmrs'],
  },
  {
    id: 'cut-and-join',
    name: 'Cut and join proofs',
    summary: 'Where nothing marks the end of a message, published proofs can be cut, extended and joined.',
    defence: 'A BREAK at each end',
    off: ['two-leaf', 'hash-list'],
    on: ['lomos'],
  },
  {
    id: 'trapdoor-reuse',
    name: 'Open the trapdoor',
    summary: 'An online/offline token that signs twice gives a multiple of λ, and so the factors.',
    defence: 'A new token for every message',
    off: ['online-offline'],
    on: ['online-offline'],
  },
  {
    id: 'compromised-receiver',
    name: 'Speak as the sender',
    summary: 'A receiver that holds the group’s key can deceive every other receiver.',
    defence: 'No receiver holds the sender’s key',
    off: ['hmac-group', 'gmac'],
    on: ['hmac', ...signatures],
  },
  {
    id: 'disclosed-key',
    name: 'Use a disclosed key',
    summary: 'A TESLA receiver whose clock is slow takes a published key for one that is still secret.',
    defence: 'Clocks keep within their bound',
    off: ['tesla'],
    on: ['tesla'],
  },
  {
    id: 'hors-reuse',
    name: 'Collect the secrets',
    summary: 'A HORS key that signs 16 messages has shown enough secrets to sign another.',
    defence: 'A new key for every message',
    off: ['hors'],
    on: ['hors'],
  },
  {
    id: 'tamper',
    name: 'Raise the stNum',
    summary: 'Where only essential bits are signed, one flipped bit makes a relay ignore later GOOSE trips.',
    defence: 'Cover the whole message',
    off: ['ra', 'lomos', 'none'],
    on: ['ra', 'lomos', 'hmac', 'ecdsa'],
  },
  {
    id: 'replay',
    name: 'Replay a trip',
    summary: 'A recorded message is as authentic the second time as the first.',
    defence: 'Check freshness',
    off: first('ecdsa', everyScheme),
    on: first('ecdsa', everyScheme),
  },
  {
    id: 'flood',
    name: 'Flood the verifier',
    summary: 'Invalid signatures cost nothing to make and a full check to refuse, so genuine trips wait.',
    defence: 'A verifier that keeps up',
    off: ['ecdsa', 'dsa'],
    on: ['lomos', 'ra', 'hmac'],
  },
] as const satisfies StagedAttack[];

export type AttackId = (typeof ATTACKS)[number]['id'];

export const attackById = (id: string) => byId<StagedAttack & { id: AttackId }>(ATTACKS, id, 'attack');
