// This thread's schemes, which registry.ts fills in. The list has a module of its own, so that a scheme that is built on
// others can look them up without importing the registry that imports it.
import type { Scheme } from './scheme.ts';

export const schemes: Scheme[] = [];
