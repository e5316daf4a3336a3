// Everything but the Lab is loaded when it is first shown.
import { onDemand } from './ui/on-demand.tsx';
import { VIEWS } from './views.ts';

const LAZY = {
  lab: undefined,
  inside: onDemand(async () => (await import('./inside/Inside.tsx')).Inside),
  attacks: onDemand(async () => (await import('./attacks/Attacks.tsx')).Attacks),
  explore: onDemand(async () => (await import('./explore/Explore.tsx')).Explore),
  bench: onDemand(async () => (await import('./bench/Bench.tsx')).Bench),
  papers: onDemand(async () => (await import('./papers/Papers.tsx')).Papers),
  lessons: onDemand(async () => (await import('./lessons/Lessons.tsx')).Lessons),
};

export const SCREENS = VIEWS.map(({ id, name }) => ({ id, name, Screen: LAZY[id] }));

export const LessonBar = onDemand(async () => (await import('./lessons/LessonBar.tsx')).LessonBar);
export const ShareDialog = onDemand(async () => (await import('./share/ShareDialog.tsx')).ShareDialog);
