// What a figure shows, as plain data. draw.ts lays it out.

export interface Scale {
  /** With its unit. */
  title: string;
  scale: 'linear' | 'log' | 'category';
  /** For a category scale, on which a coordinate is a name's number. */
  names?: string[];
  /** Values that it must reach, beside the data's. */
  reach?: number[];
}

export interface Series {
  label: string;
  color: string;
  /** Why the lane cannot win, if that is so at every point. */
  cannotWin?: string;
  /** A null `y` breaks the line. `cannotWin` is the reason at that point. */
  points: { x: number; y: number | null; low?: number; high?: number; cannotWin?: string }[];
}

interface Captioned {
  title: string;
  /** Under the plot: that it is simulated, where, which lanes cannot win, and what makes the comparison less than fair. */
  notes: string[];
}

export interface LineFigure extends Captioned {
  type: 'lines' | 'cdf';
  x: Scale;
  y: Scale;
  series: Series[];
  /** Such as the deadline: a latency, so on `y` for lines and on `x` for a CDF. */
  limit?: { label: string; value: number };
}

export interface Region {
  label: string;
  /** The label of the one lane that is best in it. A tie has none. */
  lane?: string;
  color: string;
  /** Picks a hatching, so that a lane has the same one in every map. */
  style: number;
  /** If so, no lane wins in it, and it shows the best sound one. */
  missDeadline: boolean;
}

export interface MapFigure extends Captioned {
  type: 'map';
  x: { title: string; names: string[] };
  y: { title: string; names: string[] };
  regions: Region[];
  /** By row from the bottom, then by column: a region's number, or null where nothing has been run. */
  cells: (number | null)[][];
  /** The column and row of each cell whose winner the seeds leave in doubt. */
  unclear: [number, number][];
}

export type Figure = LineFigure | MapFigure;
