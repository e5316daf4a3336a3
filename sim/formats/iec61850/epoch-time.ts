/** Time since 1970 in two parts, since that many nanoseconds do not fit a double. */
export interface EpochTime {
  seconds: number;
  /** Below 10^9. */
  nanos: number;
}

export function epochTime(epochMs: number, extraNs: number): EpochTime {
  const seconds = Math.floor(epochMs / 1000);
  const restNs = Math.round((epochMs - seconds * 1000) * 1e6 + extraNs);
  const carry = Math.floor(restNs / 1e9);
  return { seconds: seconds + carry, nanos: restNs - carry * 1e9 };
}

/** Exact up to 2^53 ns, about 104 days. */
export function nanosBetween(from: EpochTime, to: EpochTime): number {
  return (to.seconds - from.seconds) * 1e9 + (to.nanos - from.nanos);
}
