// Everything but the Lab is loaded when it is first shown.
import { onDemand } from './ui/on-demand.tsx';
import { VIEWS } from './platform/router.ts';

const LAZY = {
  lab: undefined,
  inside: onDemand(async () => (await import('./views/inside/Inside.tsx')).Inside),
  attacks: onDemand(async () => (await import('./views/attacks/Attacks.tsx')).Attacks),
  explore: onDemand(async () => (await import('./views/explore/Explore.tsx')).Explore),
  bench: onDemand(async () => (await import('./views/bench/Bench.tsx')).Bench),
  papers: onDemand(async () => (await import('./views/papers/Papers.tsx')).Papers),
  lessons: onDemand(async () => (await import('./views/lessons/Lessons.tsx')).Lessons),
};

export const SCREENS = VIEWS.map(({ id, name }) => ({ id, name, Screen: LAZY[id] }));

export const LessonBar = onDemand(async () => (await import('./views/lessons/LessonBar.tsx')).LessonBar);
export const ShareDialog = onDemand(
  async () => (await import('./views/lab/share/ShareDialog.tsx')).ShareDialog,
);
