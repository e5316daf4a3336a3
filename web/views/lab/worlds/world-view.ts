// What the Lab needs in order to show one kind of scenario.
import type { Ns } from '../../../../sim/engine/time.ts';
import type { LaneResult } from '../../../../sim/run/result.ts';
import type { TracedMessage, TraceEvent } from '../../../../sim/run/trace-events.ts';

export const PALETTE = ['ink', 'muted', 'line', 'strong-line', 'card', 'inset', 'good', 'bad'] as const;
export type Palette = Record<(typeof PALETTE)[number] | 'lane', string>;

/** One frame of the animation. Sizes are in CSS pixels. */
export interface Moment {
  width: number;
  height: number;
  /** No text is drawn smaller than this. */
  smallestText: number;
  time: Ns;
  /** How long an event stays visible after it has ended. */
  lingerNs: Ns;
  events: readonly TraceEvent[];
  /** The result so far of the lane that is shown. Absent while the results are hidden. */
  lane?: LaneResult;
  palette: Palette;
  /** Where the pointer is while it drags a target. */
  dragging?: { x: number; y: number };
  /** Set when the user may not intervene, so that the picture does not invite a click. */
  readOnly?: boolean;
}

/** A rectangle of the picture that can be clicked or dragged. `x` and `y` are its centre. */
export interface Target {
  x: number;
  y: number;
  width: number;
  height: number;
  /** The message that a click opens. */
  about?: TracedMessage;
  /** The intervention that a click makes. */
  press?: object;
  /** Returns the intervention for dragging the target to this point. */
  drop?: (x: number, y: number) => object;
}

export interface Action {
  label: string;
  /** `earlier` is the number of interventions so far, and `shown` is what the picture shows. */
  intervention: (earlier: number, shown: Pick<Moment, 'events' | 'time'>) => object;
  /** The reason that the button is disabled, if it is. */
  unavailable?: string;
}

export interface SceneLink {
  name: string;
  failsAt?: Ns;
  /** The intervention that cuts it. */
  failure: object;
}

export interface WorldView {
  title: string;
  /** The scene in a sentence, for those who cannot see it. */
  description: string;
  /** The keys of the parameters that the sidebar shows when the scenario came from a file. */
  featured: string[];
  actions: Action[];
  /** In the order of the links in a lane's result. */
  links?: SceneLink[];
  /** A scene with movement plays this many times slower than real time, and does not skip idle time. */
  steadySlowdown?: number;
  draw(context: CanvasRenderingContext2D, moment: Moment): Target[];
}
