// The transfer-time classes of IEC 61850-5. TT0 has no limit, so it is no deadline.

export const CLASS_MS = { TT6: 3, TT5: 10, TT4: 20, TT3: 100, TT2: 500, TT1: 1000 } as const;
export type TransferClass = keyof typeof CLASS_MS;
export const CLASSES = Object.keys(CLASS_MS) as TransferClass[];

/** The class with this name, in either case. */
export const classNamed = (name: unknown): TransferClass | undefined =>
  CLASSES.find((one) => typeof name === 'string' && one === name.trim().toUpperCase());

/** A class's name becomes its milliseconds, and any other deadline stays as it is. */
export function inMs(deadline: unknown): unknown {
  const named = classNamed(deadline);
  return named ? CLASS_MS[named] : deadline;
}

/** A class's name stands for its milliseconds, so a deadline of that length has the class. */
export const classOf = (deadlineMs: number): TransferClass | undefined =>
  CLASSES.find((one) => CLASS_MS[one] === deadlineMs);
