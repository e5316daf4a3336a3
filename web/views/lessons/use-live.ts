// Computes a lesson's findings. The run on the screen counts as it is now, since the user may have changed it.
import { useStore } from 'zustand';
import type { LessonFindings } from '../../../sim/features/lessons/evaluate.ts';
import type { Lesson, Slide } from '../../../sim/features/lessons/lesson.ts';
import { evidenceIn, type LessonRun } from '../../../sim/features/lessons/runs.ts';
import { sameJson } from '../../../sim/features/explore/command.ts';
import { attacksAddress } from '../../platform/links/attacks-address.ts';
import { insideAddress } from '../../platform/links/inside-address.ts';
import type { LabStore } from '../../state/store.ts';
import { parseAddress, usePlace, type PageAddress } from '../../platform/router.ts';
import { useFindings } from './findings.ts';

/** The run as the address has it. Undefined if the screen shows something else altogether. */
function onScreen(run: LessonRun, place: PageAddress): LessonRun | undefined {
  if (place.view !== run.view) return undefined;
  if (run.view === 'lab') return run;
  if (run.view === 'attacks') {
    const { attack, scheme, defended, seed } = parseAddress(attacksAddress, place).address;
    return attack.id === run.attack ? { ...run, scheme, defended, seed } : undefined;
  }
  const { subject, changes } = parseAddress(insideAddress, place).address;
  return subject.topic === run.subject.topic && !subject.message
    ? { view: 'inside', subject, changes }
    : undefined;
}

export function useLive(
  lab: LabStore,
  lesson: Lesson,
  { show }: Slide,
): { findings: LessonFindings; differsFromSlide: boolean } {
  const own = lesson.runs.get(show)!;
  const shown = onScreen(own, usePlace());
  const others = [...lesson.runs].filter(([name]) => name !== show);
  const findings = new Map(useFindings([[show, shown ?? own], ...others]));
  const wanted = useStore(lab, (state) => state.wanted);
  const result = useStore(lab, () => {
    const { run } = lab.getState();
    return !lab.changing && run?.done === 1 ? run.result : undefined;
  });
  if (shown?.view !== 'lab') return { findings, differsFromSlide: !sameJson(shown, own) };
  const differsFromSlide = !sameJson(wanted, shown.scenario);
  if (result ?? differsFromSlide) findings.set(show, result && evidenceIn(result));
  return { findings, differsFromSlide };
}
