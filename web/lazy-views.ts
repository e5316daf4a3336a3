// Everything but the Lab is loaded when it is first shown.
import { lazy, type ComponentType } from 'react';
import type { LabStore } from './lab/store.ts';
import { VIEWS } from './views.ts';

type Screen = ComponentType<{ lab: LabStore }>;

const screen = <Name extends string>(name: Name, load: () => Promise<Record<Name, Screen>>): Screen =>
  lazy<Screen>(async () => ({ default: (await load())[name] }));

const LAZY = {
  lab: undefined,
  inside: screen('Inside', () => import('./inside/Inside.tsx')),
  attacks: screen('Attacks', () => import('./attacks/Attacks.tsx')),
  explore: screen('Explore', () => import('./explore/Explore.tsx')),
  bench: screen('Bench', () => import('./bench/Bench.tsx')),
  papers: screen('Papers', () => import('./papers/Papers.tsx')),
  lessons: screen('Lessons', () => import('./lessons/Lessons.tsx')),
};

export const SCREENS = VIEWS.map(({ id, name }) => ({ id, name, Screen: LAZY[id] }));

export const LessonBar = screen('LessonBar', () => import('./lessons/LessonBar.tsx'));
