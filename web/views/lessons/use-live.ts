// Computes a lesson's findings, and those of the run on the screen if the user has changed it.
import { useMemo } from 'react';
import { useStore } from 'zustand';
import type { LessonFindings } from '../../../sim/features/lessons/evaluate.ts';
import type { Lesson, Slide } from '../../../sim/features/lessons/lesson.ts';
import { evidenceIn, type Evidence, type LessonRun } from '../../../sim/features/lessons/runs.ts';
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

/** The slide's run as the user has changed it. `outcome` is undefined while it is being computed. */
export interface ChangedRun {
  name: string;
  outcome?: Evidence | Error;
}

export const withChange = (findings: LessonFindings, changed?: ChangedRun): LessonFindings =>
  changed ? new Map(findings).set(changed.name, changed.outcome) : findings;

/** `own` holds the runs as the lesson has them. `isElsewhere` says that the screen shows another run altogether. */
export function useLive(
  lab: LabStore,
  lesson: Lesson,
  { show }: Slide,
): { own: LessonFindings; changed?: ChangedRun; isElsewhere: boolean } {
  const run = lesson.runs.get(show)!;
  const shown = onScreen(run, usePlace());
  const inLab = shown?.view === 'lab';
  const wanted = useStore(lab, (state) => state.wanted);
  const differs = inLab ? !sameJson(wanted, shown.scenario) : shown !== undefined && !sameJson(shown, run);
  // The run on the screen is computed first. No run of a lesson has an empty name.
  const found = useFindings([['', shown ?? run], [show, run], ...lesson.runs]);
  const result = useStore(lab, (state) =>
    inLab && !lab.changing && state.run?.done === 1 ? state.run.result : undefined,
  );
  const ofLab = useMemo(() => result && evidenceIn(result), [result]);
  const outcome = inLab ? ofLab : found.get('');
  const changed = useMemo(() => (differs ? { name: show, outcome } : undefined), [differs, show, outcome]);
  const own = new Map([...lesson.runs.keys()].map((name) => [name, found.get(name)]));
  if (ofLab && !differs) own.set(show, ofLab);
  return { own, changed, isElsewhere: shown === undefined };
}
