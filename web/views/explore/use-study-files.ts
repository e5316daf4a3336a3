import { useStore } from 'zustand';
import { keptFile, type FileRef } from '../../platform/kept-files.ts';
import { withFiles } from '../../state/run-files.ts';
import type { LabStore } from '../../state/store.ts';
import { useComputed } from '../../ui/use-computed.ts';

/** A study's own files, which this browser has kept, and then the Lab's, which an older link finds by name. */
export async function studyFiles(refs: FileRef[], labFiles: File[]): Promise<File[]> {
  const kept = await Promise.all(refs.map(keptFile));
  return withFiles(
    kept.filter((file) => file !== undefined),
    labFiles,
  );
}

/** Undefined while the files are being looked up. */
export function useStudyFiles(lab: LabStore, refs: FileRef[] = []): File[] | undefined {
  const labFiles = useStore(lab, (state) => state.files);
  const { value, busy } = useComputed(() => studyFiles(refs, labFiles), [JSON.stringify(refs), labFiles]);
  return busy ? undefined : value;
}
