// The parameters of schemes that announce their keys.
import { count, quantity } from '../../base/parameter.ts';
import { builtOn, signatureParam } from '../schemes/common/named-signature.ts';

export const USUAL_BASE = 'ecdsa';

export const baseParam = (title: string, signed: string) =>
  signatureParam(
    title,
    USUAL_BASE,
    `The scheme that signs each ${signed}, at its default parameters. The lane is no more secure than it, and is post-quantum only if it is.`,
  );

/** What a scheme with a `base` parameter takes over from that base. */
export const BUILT_ON_BASE = builtOn({ base: USUAL_BASE });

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
