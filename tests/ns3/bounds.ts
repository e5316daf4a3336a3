import { expect } from 'vitest';

export function expectBetween(what: string, ours: number, low: number, high: number): void {
  expect.soft(ours, what).toBeGreaterThanOrEqual(low);
  expect.soft(ours, what).toBeLessThanOrEqual(high);
}

export const expectWithin = (what: string, ours: number, theirs: number, margin: number): void =>
  expectBetween(what, ours, theirs - margin, theirs + margin);

export const expectWithinShare = (what: string, ours: number, theirs: number, share: number): void =>
  expectWithin(what, ours, theirs, share * theirs);
