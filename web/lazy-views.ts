// Everything but the Lab is loaded when it is first shown.
import { lazy, type ComponentType } from 'react';
import type { LabStore } from './lab/store.ts';
import { VIEWS } from './views.ts';

type Screen = ComponentType<{ lab: LabStore }>;

const modules = import.meta.glob<Record<string, Screen>>([
  './inside/Inside.tsx',
  './attacks/Attacks.tsx',
  './explore/Explore.tsx',
  './bench/Bench.tsx',
  './papers/Papers.tsx',
  './lessons/Lessons.tsx',
  './lessons/LessonBar.tsx',
]);

function screen(folder: string, name: string): Screen | undefined {
  const load = modules[`./${folder}/${name}.tsx`];
  return load && lazy(async () => ({ default: (await load())[name]! }));
}

export const SCREENS = VIEWS.map(({ id, name }) => ({ id, name, Screen: screen(id, name) })).filter(
  ({ id, Screen }) => id === 'lab' || Screen,
);

export const LessonBar = screen('lessons', 'LessonBar');
