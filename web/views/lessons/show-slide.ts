// Puts a slide on the screen, by going to the address of the real view that shows it.
import { useEffect } from 'react';
import { fromS } from '../../../sim/engine/time.ts';
import { sameJson } from '../../../sim/features/explore/command.ts';
import type { Lesson, Slide } from '../../../sim/features/lessons/lesson.ts';
import type { LessonRun } from '../../../sim/features/lessons/runs.ts';
import { editText } from '../../platform/links/inside-address.ts';
import { openingLane } from '../../state/opening-lane.ts';
import { prefersReducedMotion } from '../../state/player.ts';
import type { LabStore } from '../../state/store.ts';
import { pack } from '../../platform/links/pack.ts';
import { addressOf, go, place } from '../../platform/router.ts';

function placeOfRun(run: LessonRun): Parameters<typeof addressOf> {
  if (run.view === 'attacks') {
    const { attack, scheme, defended, seed } = run;
    return ['attacks', attack, { scheme, defence: defended ? 'on' : 'off', seed }];
  }
  if (run.view === 'inside') {
    const { topic, signed, toy } = run.subject;
    const edit = run.changes.edits[0] && editText(run.changes.edits[0], false);
    return ['inside', topic, { signed, toy: toy ? 1 : undefined, edit }];
  }
  const { scenario, preset, hidden } = run;
  return ['lab', undefined, { run: pack({ scenario, preset, hidden }) }];
}

/** An `href` that opens a run in its view. */
export const addressOfRun = (run: LessonRun): string => addressOf(...placeOfRun(run));

/** Gives the Lab a slide's lane and playhead, and plays or pauses. Every way of arriving at a slide ends here. */
function cue(lab: LabStore, { phase, playheadS, lane }: Slide): void {
  const { run } = lab.getState();
  if (!run || lab.changing) return;
  const { scenario, written, lanes, endNs } = run;
  const plays = phase === 'run' || (phase === 'explain' && playheadS === undefined);
  const isStill = prefersReducedMotion();
  // Without motion, an answer shows how things stand one deadline after the moment that the class voted on.
  const skippedS = plays && isStill && playheadS !== undefined ? scenario.deadlineMs / 1000 : 0;
  // A seek would stop short at what has been computed so far.
  lab.player.restart(Math.min(endNs, fromS((playheadS ?? scenario.warmupS) + skippedS)));
  lab.showLane(lane === undefined ? openingLane(lanes, written) : Math.min(lane, lanes.length) - 1);
  lab.player.control({ playing: plays && !isStill });
}

/** Cues a slide of the Lab whenever an address has opened its run, unless that address was paused at a time of its own. */
export function useCue(lab: LabStore, lesson: Lesson, slide: Slide): void {
  useEffect(() => {
    if (lesson.runs.get(slide.show)!.view !== 'lab') return;
    const follow = () => lab.getState().run?.link?.playheadS === undefined && cue(lab, slide);
    follow();
    // The Lab sets its player just after it announces the run.
    return lab.subscribe(
      ({ run }, before) => run?.link && run.link !== before.run?.link && queueMicrotask(follow),
    );
  }, [lab, lesson, slide]);
}

/** `from` is the slide that is on the screen. Without it, the view starts afresh. */
export function showSlide(
  lab: LabStore,
  lesson: Lesson,
  index: number,
  { from, how }: { from?: Slide; how?: 'replace' } = {},
): void {
  const slide = lesson.slides[index]!;
  const { show, step, chart } = slide;
  const run = lesson.runs.get(show)!;
  const [view, detail, params] = placeOfRun(run);
  // On a phone the page scrolls, and the new view should start at its top.
  if (from?.show !== show) scrollTo(0, 0);
  // The Lab's run stays, with whatever the class has changed in it.
  const stays = view === 'lab' && from?.show === show && place.getState().view === 'lab' && !lab.changing;
  go(view, detail, { ...(!stays && params), step, chart, lesson: lesson.id, slide: index + 1 }, how);
  if (run.view !== 'lab') return;
  // The address follows a change only after a moment, so going there may not have undone it.
  const { scenario, preset, hidden } = run;
  if (!stays && !sameJson(lab.getState().wanted, scenario)) lab.open({ scenario, preset, hidden });
  cue(lab, slide);
}
