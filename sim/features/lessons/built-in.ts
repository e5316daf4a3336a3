import adHoc from './built-in/ad-hoc.yaml?raw';
import haa from './built-in/haa.yaml?raw';
import lazyAggregate from './built-in/lazy-aggregate.yaml?raw';
import lomos from './built-in/lomos.yaml?raw';
import postQuantum from './built-in/post-quantum.yaml?raw';
import ra from './built-in/ra.yaml?raw';
import runningDry from './built-in/running-dry.yaml?raw';
import sharedKey from './built-in/shared-key.yaml?raw';
import { readLesson, type Lesson } from './lesson.ts';

/** The lessons are listed in the order in which a course would teach them. */
const FILES = {
  'shared-key': sharedKey,
  ra,
  'running-dry': runningDry,
  haa,
  lomos,
  'lazy-aggregate': lazyAggregate,
  'ad-hoc': adHoc,
  'post-quantum': postQuantum,
};

export const LESSONS: readonly Lesson[] = Object.entries(FILES).map(([id, text]) =>
  readLesson(`${id}.yaml`, text),
);
