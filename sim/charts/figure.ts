// What a chart shows, as plain data. Every view and command builds one of these, and layout.ts lays it out.

/** `#rrggbb`, or a role whose colour depends on the theme. */
export type Paint = `#${string}` | 'ink' | 'muted' | 'line' | 'card' | 'inset' | 'network' | 'bad';

export interface Scale {
  title: string;
  /**
   * If this is set, each tick shows it, and the page leaves the title out to save room. Otherwise the title should
   * name the unit. Values in µs are written in whichever unit of time suits them.
   */
  unit?: string;
  scale: 'linear' | 'log' | 'category';
  /** The names on a category scale, where a coordinate is an index into them. */
  names?: string[];
  /** Values that the axis must include, as well as the data. */
  reach?: number[];
}

/** A named threshold, such as the deadline. It is not drawn if it lies so far from the data that it would flatten them. */
export interface Limit {
  label: string;
  value: number;
}

export interface FigureTable {
  columns: string[];
  rows: (string | number | null)[][];
}

interface FigureText {
  title: string;
  subtitle?: string;
  /** Short statements that are drawn above the plot. */
  captions?: string[];
  /** Where the values come from, and what a reader must know to compare them. A saved figure prints these below. */
  notes: string[];
  /** Replaces the table that is made from the plotted values, where there is more to tell. */
  table?: FigureTable;
}

export interface LinePoint {
  x: number;
  /** Null breaks the line. */
  y: number | null;
  /** With both, these bound a 95% interval. With only `high`, a band rises from the line to it. */
  low?: number;
  high?: number;
  /** Why the lane cannot win at this point. */
  cannotWin?: string;
}

export interface Series {
  label: string;
  color: Paint;
  points: LinePoint[];
  /** Why the lane cannot win, if that is so at every point. */
  cannotWin?: string;
  /** It is written under the name where there is room, as `cannotWin` is. */
  detail?: string;
  /** A reference line is there for comparison, such as a pinned study's or a paper's own. It is dashed. */
  reference?: boolean;
  /** Whether the area under the line is tinted. */
  filled?: boolean;
}

export interface LineFigure extends FigureText {
  /** The curves of a `cdf` are level after their last points. */
  type: 'lines' | 'cdf';
  x: Scale & { limit?: Limit };
  y: Scale & { limits?: Limit[] };
  series: Series[];
  /** Whether each point is a separate measurement, which gets a dot. */
  dots?: boolean;
  /** What `high` means where it stands alone, such as "99th percentile". */
  highTitle?: string;
  /** The x values that the pointer can choose. By default they are those of the points. */
  stops?: number[];
}

export interface BarPart {
  name: string;
  value: number;
  /** The last three are hatchings. The default is solid. */
  fill?: 'pale' | 'grey' | '/' | '\\' | '|';
}

export interface Bar {
  label: string;
  color: Paint;
  /** They are stacked in this order. On a log scale, which has no zero, their sum is drawn as a dot. */
  parts: BarPart[];
  /** A paler bar extends to this value. */
  high?: number;
  /** A tick stands at this value. */
  mark?: number;
  /** The value in words, which is written at the end of the row. */
  text: string;
  /** It starts with ✓ or ✕, which is all that is shown where rows are tight. */
  status?: string;
  failed?: boolean;
  /** A few words each. The most important comes first, since the others are left out where there is no room. */
  notes?: string[];
  wins?: boolean;
}

export interface BarFigure extends FigureText {
  type: 'bars';
  x: Scale & { limit?: Limit };
  bars: Bar[];
  /** Whether a bar far beyond the limit is squeezed to fit, so that the others can be seen. */
  squeezes?: boolean;
  /** Whether the parts are named inside the bars and in a key. */
  namesParts?: boolean;
  /** What `high` means, such as "longest". */
  highTitle?: string;
}

export interface Region {
  label: string;
  /** The label of the one lane that is best in it. A tie has none. */
  lane?: string;
  color: Paint;
  /** Chooses a hatching, so that a lane has the same one in every map. The region where nothing is best has -1. */
  style: number;
  /** If this is set, no lane wins in the region, and it shows the best sound one. */
  missDeadline: boolean;
}

/** By row from the bottom, then by column: an index into the regions, or null where nothing has been run. */
export type MapCells = (number | null)[][];

export interface MapFigure extends FigureText {
  type: 'map';
  x: { title: string; names: string[] };
  y: { title: string; names: string[] };
  regions: Region[];
  cells: MapCells;
  /** The cells with a guess for each that has not been run. The page draws guesses paler, and files leave them out. */
  guesses?: MapCells;
  /** The column and row of each cell whose winner the seeds leave in doubt. */
  unclear: [number, number][];
}

export type Figure = LineFigure | BarFigure | MapFigure;
