// What the kinds of task share.
import { designedRun } from '../../../../sim/features/assignments/design.ts';
import type { Answer, ANSWERS, WorksheetTask } from '../../../../sim/features/assignments/worksheet.ts';
import { readRun } from '../../../../sim/features/lessons/runs.ts';
import type { ScenarioInput } from '../../../../sim/scenarios/changes.ts';
import { addressOfRun } from '../show-slide.ts';

export interface TaskProps<Kind extends keyof typeof ANSWERS> {
  task: WorksheetTask<Kind>;
  answer: Answer<Kind> | undefined;
  onAnswer: (answer: Answer<Kind> | undefined) => void;
}

const OPENS = {
  lab: 'Open your run in the Lab',
  inside: 'Open it in Inside',
  attacks: 'See the attack, on other keys',
};

/** The run opens in another tab, so that the tasks stay in sight. */
export function RunLink({ written, design }: { written: ScenarioInput; design?: Answer<'design'> }) {
  const run = design ? designedRun(written, design) : readRun(written);
  return (
    <a href={addressOfRun(run)} target="_blank">
      {OPENS[run.view]} ↗
    </a>
  );
}
