// What Sigscope understood of a run's files, as `inspect` and the page say it.
import { parseProfile } from '../auth/devices/profile.ts';
import { plainText } from '../base/plain-text.ts';
import { listed, plural, shortList } from '../base/wording.ts';
import type { FileNote } from '../formats/file-notes.ts';
import type { OpenedFile } from '../formats/open-file.ts';
import { namesUnder } from '../run/attachments.ts';
import type { Prepared } from './prepare.ts';
import { sclOf } from '../kinds/substation/scl-sources.ts';

/** Whole sentences on what was taken from a file, assumed because it does not say, and left out. */
export type FileSummary = Record<FileNote['about'], string[]>;

export interface Understood {
  files: ({ name: string } & FileSummary)[];
  /** What the run assumes or decides beyond that, such as its length and who subscribes. */
  forRun: string[];
}

function notesOf(file: OpenedFile): FileNote[] {
  switch (file.content) {
    case 'capture':
      return file.capture.notes;
    case 'station description':
      return file.scl.notes;
    case 'table of messages':
      return file.table.notes;
    case 'movement trace':
      return file.trace.notes;
    case 'map of AS relationships':
      return file.notes;
    case 'device profile': {
      if (file.benchmark) return file.benchmark.notes;
      const { prices, base } = file.document.read(parseProfile);
      const source =
        base === undefined ? 'the ratios of the most similar built-in device' : `its base, ${base}`;
      return [
        { about: 'taken', text: `Read ${plural(prices.length, 'price')}.` },
        {
          about: 'assumed',
          text: `The price of any operation that it does not list follows from ${source}.`,
        },
      ];
    }
    case 'scenario': {
      const keys = Object.keys(file.document.value as object).length;
      return [
        { about: 'taken', text: `Read ${plural(keys, 'key')} of a scenario.` },
        { about: 'assumed', text: 'Every key that it leaves out has its default.' },
      ];
    }
    case 'result':
      return [
        { about: 'taken', text: 'Read the scenario that the result holds.' },
        { about: 'leftOut', text: 'Its figures are not read, since a run computes them again.' },
      ];
    case 'transcript': {
      const { items } = file.document.value as { items: unknown[] };
      return [{ about: 'taken', text: `Read ${plural(items.length, 'item')}.` }];
    }
  }
}

export function summaryOf(file: OpenedFile): FileSummary {
  const summary: FileSummary = { taken: [], assumed: [], leftOut: [] };
  for (const { about, text } of notesOf(file)) summary[about].push(plainText(text));
  return summary;
}

export function understoodIn({ attachments, fromFiles, setup }: Prepared): Understood {
  // SCL files are summarised together, because each may describe what another lacks.
  const sclNames = namesUnder(setup.scenario.scl);
  const scl = sclOf(sclNames.map((name) => attachments.get(name)!));
  const told = new Map([...attachments].filter(([name]) => !sclNames.includes(name)));
  if (scl) told.set(shortList(sclNames), { name: shortList(sclNames), content: 'station description', scl });
  const files = [...told].map(([name, file]) => ({ name: plainText(name), ...summaryOf(file) }));
  // A run's notes repeat the readers' warnings.
  const said = new Set(files.flatMap(({ taken, assumed, leftOut }) => [...taken, ...assumed, ...leftOut]));
  const filled = Object.keys(fromFiles).map(
    (key) => `${key} is ${JSON.stringify(setup.scenario[key]).replaceAll('"', '')}`,
  );
  return {
    files,
    forRun: [
      ...(filled.length > 0 ? [`To suit the file, ${listed(filled)}.`] : []),
      ...setup.plan.notes.filter((note) => !said.has(note)),
    ],
  };
}
