import { readLesson, type Lesson } from './lesson.ts';

const TEXTS = import.meta.glob<string>('./built-in/*.yaml', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** The lessons are listed in the order in which a course would teach them. */
const IDS = [
  'shared-key',
  'ra',
  'running-dry',
  'haa',
  'lomos',
  'lazy-aggregate',
  'ad-hoc',
  'fast-signatures',
  'post-quantum',
];

export const LESSONS: readonly Lesson[] = IDS.map((id) =>
  readLesson(`${id}.yaml`, TEXTS[`./built-in/${id}.yaml`]!),
);
