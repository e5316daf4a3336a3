// What a reader says about a file that it has opened.

/** One whole sentence, with counts where there is something to count. */
export interface FileNote {
  /** Whether the sentence says what was taken from the file, assumed because it does not say, or left out. */
  about: 'taken' | 'assumed' | 'leftOut';
  text: string;
  /** Marks damage or a doubt that could change the answer. A run repeats these in its own notes. */
  isWarning?: boolean;
}

export const taken = (text: string): FileNote => ({ about: 'taken', text });
export const assumed = (text: string): FileNote => ({ about: 'assumed', text });
export const leftOut = (text: string): FileNote => ({ about: 'leftOut', text });
export const warning = (note: FileNote): FileNote => ({ ...note, isWarning: true });
export const warnAssumed = (text: string): FileNote => warning(assumed(text));
export const warnLeftOut = (text: string): FileNote => warning(leftOut(text));

/** A note that applies only sometimes is written as `condition && note`. */
export const notesOf = (...notes: (FileNote | false)[]): FileNote[] => notes.filter((note) => note !== false);

export const warningsIn = (notes: readonly FileNote[]): string[] =>
  notes.filter(({ isWarning }) => isWarning).map(({ text }) => text);

/** The headings under which `inspect` and the page list a file's notes, and those of a run of it. */
export const NOTE_HEADINGS = {
  taken: 'Taken',
  assumed: 'Assumed',
  leftOut: 'Left out',
  forRun: 'Assumed or decided for the run',
} as const;
