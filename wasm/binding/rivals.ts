import type { Rivals } from '../rival-types.ts';
import type { Frame } from './frame.ts';

export const bindRivals: (frame: Frame) => Rivals = () => ({});
