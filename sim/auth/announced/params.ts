// The parameters of schemes that announce their keys, and the base signatures that they can announce them with.
import { count, quantity, choice } from '../../base/parameter.ts';
import type { Keyring } from '../keys/keyring.ts';
import { USUAL_RSA } from '../keys/rsa-key.ts';
import { ecdsa, ecdsaSigner } from '../schemes/ecdsa.ts';
import { rsa, rsaSigner } from '../schemes/rsa.ts';
import { SAMPLE_STREAM } from '../layer/sample-stream.ts';

/** The signatures that can vouch for a root, a list of keys or a block. Each has its default parameters. */
export const BASES = {
  ecdsa: {
    scheme: ecdsa,
    signer: ecdsaSigner,
    traits: ecdsa.traits(ecdsa.params.parse({ poolTokens: 0 }), SAMPLE_STREAM),
  },
  rsa: {
    scheme: rsa,
    signer: (keys: Keyring) => rsaSigner(keys, USUAL_RSA),
    traits: rsa.traits(USUAL_RSA, SAMPLE_STREAM),
  },
};
export type Base = keyof typeof BASES;

export const baseParam = (title: string, signed: string) =>
  choice(Object.keys(BASES) as Base[], {
    title,
    default: 'ecdsa',
    description: `The scheme that signs each ${signed}: ECDSA on P-256, or RSA-2048.`,
  });

/** `signed` names what is announced. */
export const announcingParams = (title: string, signed: string) => ({
  base: baseParam(title, signed),
  announcements: count({
    title: 'Announcements',
    min: 1,
    max: 10,
    default: 3,
    description: `How many times each signed ${signed} is sent.`,
  }),
  announceGapMs: quantity({
    title: 'Announcement gap',
    unit: 'ms',
    min: 0.1,
    max: 10_000,
    default: 10,
    description: `The time between repeats of a ${signed}.`,
  }),
});

export const reserveParam = (things: string, initial: number, max = 16) =>
  count({
    title: `${things} in reserve`,
    min: 1,
    max,
    default: initial,
    description: `${things} kept ready, counting the one in use.`,
  });

export const lifeParam = (thing: string) =>
  quantity({
    title: `${thing} life`,
    unit: 's',
    min: 1,
    max: 86_400,
    default: 60,
    description: `How long a ${thing.toLowerCase()} may stay in use before it expires.`,
  });

export const treeParams = {
  trees: reserveParam('Trees', 2),
  ...announcingParams('Root signature', 'root'),
  treeLifeS: lifeParam('Tree'),
};

export const heightParam = (range: { min: number; max: number; default: number }, description: string) =>
  count({ title: 'Tree height', ...range, description });
