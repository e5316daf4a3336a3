// Hands each dropped file to the view that shows its type. This module and those views are loaded on the first drop.
import { messageOf } from '../sim/base/message-of.ts';
import { fileTypeOf } from '../sim/formats/open-file.ts';
import { keepingError } from './platform/kept-files.ts';
import { place, showView } from './platform/router.ts';
import type { LabStore } from './state/store.ts';

/** By the ids in sim/formats/file-types.ts. The Lab opens files of every other type. */
const OPENERS: Record<string, (files: File[], others: File[]) => Promise<unknown>> = {
  lesson: async (files) => (await import('./views/lessons/opening.ts')).openLessons(files),
  benchmark: async ([file]) => (await import('./views/bench/suite-results.ts')).openResult(file!),
  // A sweep's results come with the other files of their folder.
  sweep: async (files, others) =>
    (await import('./views/explore/address.ts')).openInExplore([...files, ...others]),
};

export async function openFiles(lab: LabStore, files: File[]): Promise<void> {
  // The view that gets a file of no known type says what is wrong with it.
  const types = await Promise.all(files.map((file) => fileTypeOf(file).catch(() => undefined)));
  const ofType = (...ids: string[]) => files.filter((_, i) => ids.includes(types[i]?.type.id ?? ''));
  // Whatever comes with an assignment belongs to it, so nothing that a student handed in is loaded as a plug-in.
  const { view, detail = '' } = place.getState();
  const own = ofType('assignment');
  if (own.length > 0 || (view === 'lessons' && ['set', 'mark'].includes(detail))) {
    const { openDropped } = await import('./views/lessons/assignments/course.ts');
    return openDropped(
      own,
      files.filter((file) => !own.includes(file)),
    );
  }
  // A module's export may lie beyond the start of its file, or be missing by mistake.
  const modules = files.filter((file) => /\.m?js$/i.test(file.name) || ofType('plug-in').includes(file));
  const taken = [...modules, ...ofType(...Object.keys(OPENERS))];
  // The other files may need these schemes.
  if (modules.length > 0)
    await (
      await import('./views/editor/saving.ts')
    )
      .openModules(modules)
      .catch((error: unknown) => keepingError.setState(messageOf(error)));
  const others = files.filter((file) => !taken.includes(file));
  const opening = Object.entries(OPENERS).flatMap(([id, open]) =>
    ofType(id).length > 0 ? [open(ofType(id), others)] : [],
  );
  if (others.length > 0 && ofType('sweep').length === 0) {
    showView('lab');
    await lab.openFiles(others);
  }
  await Promise.all(opening);
}
