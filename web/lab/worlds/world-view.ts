// What the Lab needs in order to show one kind of scenario.
import type { Ns } from '../../../sim/engine/time.ts';
import type { About, Mark } from '../../../sim/scenarios/marks.ts';

export const PALETTE = ['ink', 'muted', 'line', 'strong-line', 'card', 'inset', 'good', 'bad'] as const;
export type Palette = Record<(typeof PALETTE)[number] | 'lane', string>;

/** One frame of the animation. Sizes are in CSS pixels. */
export interface Moment {
  width: number;
  height: number;
  time: Ns;
  /** How long a finished thing stays in sight. */
  lingerNs: Ns;
  marks: readonly Mark[];
  palette: Palette;
}

/** A part of the picture that opens a message when it is clicked. */
export interface Target {
  x: number;
  y: number;
  width: number;
  height: number;
  about: About;
}

export interface Action {
  label: string;
  /** Given how many interventions there are already. */
  intervention: (earlier: number) => object;
  /** Why it cannot be done, if it cannot. */
  unavailable?: string;
}

export interface WorldView {
  title: string;
  raceTitle: string;
  /** The scene in a sentence, for those who cannot see it. */
  description: string;
  /** The controls in sight when the scenario came from a file. */
  featured: string[];
  /** The longest message and authenticator that fit one frame. */
  frameBytes: number;
  actions: Action[];
  draw(context: CanvasRenderingContext2D, moment: Moment): Target[];
}
