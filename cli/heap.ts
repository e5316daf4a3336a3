import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** Runs make much short-lived garbage. By default, V8 would let the heap grow to four times the live data. */
export function limitHeapGrowth(): void {
  setFlagsFromString('--heap-growing-percent=30');
  // V8 sets its next limit at each full collection, and loading the command may already have caused one.
  setFlagsFromString('--expose-gc');
  runInNewContext('gc()');
}
