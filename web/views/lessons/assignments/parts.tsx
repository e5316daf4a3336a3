// What the kinds of task share.
import { designedRun } from '../../../../sim/features/assignments/design.ts';
import type { Answer, ANSWERS, WorksheetTask } from '../../../../sim/features/assignments/worksheet.ts';
import { readRun } from '../../../../sim/features/lessons/runs.ts';
import type { ScenarioInput } from '../../../../sim/scenarios/changes.ts';
import { editText } from '../../../platform/links/inside-address.ts';
import { labAddress } from '../../../platform/links/lab-address.ts';
import { addressOf } from '../../../platform/router.ts';
import type { LessonRun } from '../../../../sim/features/lessons/runs.ts';

function addressOfRun(run: LessonRun) {
  if (run.view === 'lab')
    return labAddress({ scenario: run.scenario, preset: run.preset, hidden: run.hidden });
  if (run.view === 'attacks')
    return addressOf('attacks', run.attack, {
      scheme: run.scheme,
      defence: run.defended ? 'on' : 'off',
      seed: run.seed,
    });
  const { topic, signed, toy } = run.subject;
  const edit = run.changes.edits[0] && editText(run.changes.edits[0], false);
  return addressOf('inside', topic, { signed, toy: toy ? 1 : undefined, edit });
}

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
