import type { Adapter } from '../../../shaders/index.ts';

export const gpuName = (adapter?: Adapter): string => (adapter?.software ? 'software GPU' : 'GPU');

export const fallbackNotice = (cause: string): string =>
  `${cause.replace(/\.?$/, '.')} WebAssembly makes the tokens instead.`;
