import type { Core } from '../../../wasm/index.ts';
import type { Scheme } from '../../auth/scheme.ts';

/** A scheme at some parameters, with its back end loaded. */
export interface ConformanceSubject {
  core: Core;
  scheme: Scheme;
  params: Record<string, unknown>;
}

/** By what must hold; each throws unless it does. */
export type ConformanceChecks = Record<string, () => void>;

export function insist(holds: boolean, fault: string): asserts holds {
  if (!holds) throw new Error(fault);
}

/** Compares plain data. */
export function insistSame(found: unknown, expected: unknown, what: string): void {
  const [a, b] = [found, expected].map((value) => JSON.stringify(value)) as [string, string];
  insist(a === b, `${what}: found ${a.slice(0, 200)}, expected ${b.slice(0, 200)}`);
}
