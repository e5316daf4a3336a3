import { absorb, absorbText, newDigest } from './digest.ts';
import { ln } from '../base/math.ts';
import type { Ns } from './time.ts';

/** The state of one random stream (Doty-Humphrey's SFC32). */
export interface Random {
  a: number;
  b: number;
  c: number;
  counter: number;
}

/** Each purpose and node draws from its own stream, so no scheme can disturb another's traffic. */
export function randomStream(seed: number, purpose: string, node = 0): Random {
  const address = newDigest();
  absorb(address, seed);
  absorbText(address, purpose);
  absorb(address, node);
  const random = { a: 0, b: address.high | 0, c: address.low | 0, counter: 1 };
  for (let i = 0; i < 12; i++) uniform(random);
  return random;
}

/** Uniform on the open interval (0, 1). */
export function uniform(random: Random): number {
  const { a, b, c, counter } = random;
  const output = (a + b + counter) | 0;
  random.counter = (counter + 1) | 0;
  random.a = b ^ (b >>> 9);
  random.b = (c + (c << 3)) | 0;
  random.c = (((c << 21) | (c >>> 11)) + output) | 0;
  return ((output >>> 0) + 0.5) / 0x1_0000_0000;
}

/** The gap to the next arrival of a Poisson process. */
export const exponentialGap = (random: Random, meanNs: number): Ns =>
  Math.round(-meanNs * ln(uniform(random)));
