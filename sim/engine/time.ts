/** Simulated time: whole nanoseconds from the start of the run. */
export type Ns = number;

export const fromUs = (us: number): Ns => Math.round(us * 1e3);
export const fromMs = (ms: number): Ns => Math.round(ms * 1e6);
export const fromS = (s: number): Ns => Math.round(s * 1e9);

/** Microseconds for a report, rounded to the nanosecond. */
export const toUs = (ns: Ns): number => Math.round(ns) / 1e3;
