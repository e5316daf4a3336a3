export interface Deadline {
  us: number;
  name: string;
}

/** The line that a chart of these streams draws. */
export function deadlineOf(streams: { deadlineMs: number }[]): Deadline {
  const all = new Set(streams.map(({ deadlineMs }) => deadlineMs));
  return { us: 1000 * Math.min(...all), name: all.size > 1 ? 'tightest deadline' : 'deadline' };
}
