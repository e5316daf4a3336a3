// Puts a slide on the screen, by going to the address of the real view that shows it.
import { fromS } from '../../../sim/engine/time.ts';
import type { Lesson, Slide } from '../../../sim/features/lessons/lesson.ts';
import { editText } from '../../platform/links/inside-address.ts';
import { openingLane } from '../../state/opening-lane.ts';
import { prefersReducedMotion } from '../../state/player.ts';
import type { LabStore } from '../../state/store.ts';
import { pack } from '../../platform/links/pack.ts';
import { go, place } from '../../platform/router.ts';

/** Moves the Lab's playhead and lane to those of a slide. The run stays, with whatever the class has changed in it. */
function seekToSlide(lab: LabStore, { phase, playheadS, lane }: Slide): void {
  const { scenario, written, lanes, endNs } = lab.getState().run!;
  // A seek would stop short at what has been computed so far.
  lab.player.restart(Math.min(endNs, fromS(playheadS ?? scenario.warmupS)));
  lab.showLane(lane === undefined ? openingLane(lanes, written) : Math.min(lane, lanes.length) - 1);
  const plays = phase === 'run' || (phase === 'explain' && playheadS === undefined);
  lab.player.control({ playing: plays && !prefersReducedMotion() });
}

/** `from` is the slide that is on the screen. Without it, the view starts afresh. */
export function showSlide(
  lab: LabStore,
  lesson: Lesson,
  index: number,
  { from, how }: { from?: Slide; how?: 'replace' } = {},
): void {
  const slide = lesson.slides[index]!;
  const { show, step, chart, phase } = slide;
  const run = lesson.runs.get(show)!;
  const here = { lesson: lesson.id, slide: index + 1 };
  // On a phone the page scrolls, and the new view should start at its top.
  if (from?.show !== show) scrollTo(0, 0);
  if (run.view === 'attacks') {
    const { attack, scheme, defended, seed } = run;
    go('attacks', attack, { scheme, defence: defended ? 'on' : 'off', seed, step, ...here }, how);
  } else if (run.view === 'inside') {
    const { topic, signed, toy } = run.subject;
    const edit = run.changes.edits[0] && editText(run.changes.edits[0], false);
    go('inside', topic, { signed, toy: toy ? 1 : undefined, edit, step, ...here }, how);
  } else if (from?.show === show && place.getState().view === 'lab' && !lab.changing && lab.getState().run) {
    go('lab', undefined, { chart, ...here }, how);
    seekToSlide(lab, slide);
  } else {
    const { scenario, preset, hidden } = run;
    const lane = slide.lane && slide.lane - 1;
    const playheadS = slide.playheadS ?? (phase === 'predict' ? 0 : undefined);
    go('lab', undefined, { chart, ...here, run: pack({ scenario, preset, hidden, lane, playheadS }) }, how);
  }
}
