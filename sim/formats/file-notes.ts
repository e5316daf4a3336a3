// What a reader says about a file that it has opened.

/** One whole sentence, with counts where there is something to count. */
export interface FileNote {
  /** Whether the sentence says what was taken from the file, assumed because it does not say, or left out. */
  about: 'taken' | 'assumed' | 'leftOut';
  text: string;
  /** Marks damage or a doubt that could change the answer. A run repeats these in its own notes. */
  isWarning?: boolean;
}

export const warningsIn = (notes: readonly FileNote[]): string[] =>
  notes.filter(({ isWarning }) => isWarning).map(({ text }) => text);

/** The headings under which `inspect` and the page list a file's notes, and those of a run of it. */
export const NOTE_HEADINGS = {
  taken: 'Taken',
  assumed: 'Assumed',
  leftOut: 'Left out',
  forRun: 'Assumed or decided for the run',
} as const;
