import type { TraceEvent } from '../../../sim/run/trace-events.ts';
import type { WorldView } from './worlds/world-view.ts';

/** During a vote the scene shows where everything is, and nothing of what happens. */
const scenery = (marks: readonly TraceEvent[]): TraceEvent[] =>
  marks.flatMap((mark) => (mark.type === 'node' ? { ...mark, backlog: 0 } : []));

/** The view as a class sees it: drawn `scale` times as large, and perhaps without its results. */
export function stagedView(view: WorldView, scale: number, resultsHidden: boolean): WorldView {
  if (scale === 1 && !resultsHidden) return view;
  return {
    ...view,
    draw(context, moment) {
      const { width, height, marks, dragging } = moment;
      context.scale(scale, scale);
      const targets = view.draw(context, {
        ...moment,
        width: width / scale,
        height: height / scale,
        marks: resultsHidden ? scenery(marks) : marks,
        dragging: dragging && { x: dragging.x / scale, y: dragging.y / scale },
      });
      return targets.map(({ drop, ...target }) => ({
        ...target,
        x: target.x * scale,
        y: target.y * scale,
        width: target.width * scale,
        height: target.height * scale,
        drop: drop && ((x, y) => drop(x / scale, y / scale)),
      }));
    },
  };
}
