// A lesson file may be opened under any view. This is all of the lessons that the page loads beforehand.
import { textIn } from '../../../sim/formats/text/text.ts';

const HEAD_BYTES = 100_000;
const LESSON_KEY = /(^|[{,]\s*)["']?lesson["']?\s*:/m;

/** Opens the lessons among these files, and returns the rest. */
export async function takeLessons(files: File[]): Promise<File[]> {
  const heads = await Promise.allSettled(files.map((file) => textIn(file.slice(0, HEAD_BYTES))));
  const lessons = files.filter(
    (_, i) => heads[i]!.status === 'fulfilled' && LESSON_KEY.test(heads[i]!.value),
  );
  if (lessons.length > 0) void (await import('./opening.ts')).openLessons(lessons);
  return files.filter((file) => !lessons.includes(file));
}
