import { useStore } from 'zustand';
import type { LabStore } from '../../state/store.ts';

let files: File[] = [];

/** The files that the Lab has opened. Its own list is a new one after every run; this only when they change. */
export const useLabFiles = (lab: LabStore): File[] =>
  useStore(lab, () => {
    if (lab.files.length !== files.length || lab.files.some((file, i) => file !== files[i]))
      files = lab.files;
    return files;
  });
