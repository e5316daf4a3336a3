// The types that describe what a paper claims, and how Sigscope computes each of its figures.
import type { LineFigure, Series } from '../../charts/figure.ts';
import type {
  LaneConfig,
  ExperimentRunner,
  ExperimentResult,
  Experiment,
  ExperimentWorkload,
} from './experiment.ts';

export type ClaimValue = number | string;

export interface Tolerance {
  words: string;
  holds(ours: number, target: number): boolean;
}

export const EXACT: Tolerance = { words: 'exact', holds: (ours, target) => ours === target };

export const plusMinus = (most: number): Tolerance => ({
  words: `±${most}`,
  // The slack allows for decimal fractions that floating point cannot represent exactly.
  holds: (ours, target) => Math.abs(ours - target) <= most * (1 + 1e-9),
});

export const withinPercent = (percent: number): Tolerance => ({
  words: `±${percent}%`,
  holds: (ours, target) => plusMinus((percent * target) / 100).holds(ours, target),
});

/** The tolerance of every prediction for the paper's own hardware. */
export const PREDICTION = withinPercent(10);

/** The tolerance of every ratio of two times that is measured on other hardware. */
export const OTHER_HARDWARE: Tolerance = {
  words: 'factor of 2',
  holds: (ours, target) => ours <= 2 * target && target <= 2 * ours,
};

/** The microseconds that a step takes. `offline` is per token or leaf. */
export type Times = (
  config: LaneConfig,
  step: 'offline' | 'sign' | 'verify',
  workload?: ExperimentWorkload,
) => number;

export interface Claim {
  id: string;
  title: string;
  kind: 'input' | 'derived' | 'predicted';
  /** What our figure comes from. `formula` is one of the paper's, evaluated on our sizes or prices. */
  from: 'scheme' | 'profile' | 'simulator' | 'formula' | 'benchmark';
  unit: string;
  published: ClaimValue;
  /** Set if the paper does not print it, but it follows from what the paper does print. */
  implied?: boolean;
  /** What the paper should have printed, and why. */
  erratum?: { value: number; reason: string };
  /** The tolerance of a derived figure. Without one, the figure must match exactly. */
  tolerance?: Tolerance;
  note?: string;
  run?: Experiment;
  /** Where the Lab shows the figure, or the terms of it, for that run. */
  where?: string;
  /** Computes our figure, or null if Sigscope has no counterpart. A benchmark's claim has only `here`. */
  ours?: (result: ExperimentResult) => ClaimValue | null;
  remark?: (result: ExperimentResult) => string | undefined;
  /** The same figure from this machine's times. */
  here?: (us: Times) => ClaimValue;
}

export interface Section {
  title: string;
  /** A note that applies to all the section's claims. */
  note: string;
  claims: Claim[];
}

export interface PaperSeries extends Pick<Series, 'label' | 'points'> {
  scheme: string;
  /** Set on the paper's own figures. */
  published?: boolean;
}

export interface Plot extends Pick<LineFigure, 'title' | 'x' | 'y'> {
  id: string;
  /** The figure or table of the paper that this plot corresponds to. */
  after: string;
  sentence: string;
  origin: string;
  slow?: boolean;
  lines(runner: ExperimentRunner): PaperSeries[] | Promise<PaperSeries[]>;
}

export interface Paper {
  id: string;
  name: string;
  citation: string;
  setUp: string;
  sections: Section[];
  plots: Plot[];
  /** The errata that do not correct any one figure. */
  errata: string[];
}

export const claimsOf = ({ sections }: Paper): Claim[] => sections.flatMap(({ claims }) => claims);

export const lineOf = (
  { id, label }: Pick<LaneConfig, 'id' | 'label'>,
  xs: number[],
  y: (x: number, at: number) => number,
): PaperSeries => ({ label, scheme: id, points: xs.map((x, at) => ({ x, y: y(x, at) })) });

export const WHERE = {
  prices: 'Prices, in the sidebar',
  bytes: 'the chart of bytes per message',
  comparison: 'Compare all, in the sidebar',
  latency: 'the times to sign and verify on the bars of latency, whose totals add the network',
  report: 'the report',
};
