// Writes a sweep's results as files, one point at a time, and opens such files even if they name unknown schemes.
import { z } from 'zod';
import { InputError, KeyError, under } from '../../base/input-error.ts';
import { formatVersion, validate } from '../../base/validate.ts';
import { number } from '../../base/wording.ts';
import { inFile } from '../../formats/open-file.ts';
import { textIn } from '../../formats/text/text.ts';
import { asStored } from '../../scenarios/files.ts';
import { axisSchema, keysVaried, resolveAxis } from '../sweep/axis.ts';
import { resultsTable } from '../sweep/csv.ts';
import { upToDate } from '../sweep/older-rows.ts';
import { pointCount } from '../sweep/points.ts';
import { readResults } from '../sweep/read-results.ts';
import { rowSchema, shownText, type Results } from '../sweep/row.ts';
import { MOST_RUNS, type Study } from '../sweep/study.ts';
import { MOST_ROWS, SweepTable } from './sweep-table.ts';

const MOST_BYTES = 200 * 2 ** 20;

/** `resultsTable` gives results.csv, and `summaryTable` summary.csv. */
export function csvParts(table: SweepTable, layout = resultsTable): string[] {
  const { header, linesOf } = layout(table.axes, table.columns());
  return [header, ...table.points().map((point) => linesOf(table.rowsAt(point)))];
}

export function jsonParts(table: SweepTable, study: Study): string[] {
  const rows = table.points().map((point) => JSON.stringify(table.rowsAt(point)).slice(1, -1));
  const head = `{"version":1,"study":${JSON.stringify(study)},"rows":[\n`;
  return [head, ...rows.map((text, i) => (i > 0 ? `,\n${text}` : text)), '\n]}\n'];
}

const studySchema = z.object({
  version: formatVersion,
  scenario: z.looseObject({
    kind: z.string(),
    seed: z.int(),
    schemes: z.array(z.looseObject({ id: z.string(), label: shownText })),
  }),
  axes: z.array(axisSchema),
  seeds: z.int().min(1),
});

const exportSchema = z.object({
  version: formatVersion,
  study: z.unknown(),
  rows: z.array(rowSchema.partial({ cannotWin: true })).min(1),
});

/** The scenario is not checked, since the page may lack its files or its plug-ins. */
function readStudy(value: unknown): Study {
  const { axes, ...study } = validate(studySchema, value);
  return {
    ...study,
    scenario: asStored(study.scenario, keysVaried(axes)),
    axes: axes.map((axis, i) => under(['axes', i], () => resolveAxis(axis))),
  };
}

function readExport(value: unknown): Results & { study: Study } {
  const { study: written, rows } = validate(exportSchema, value);
  const study = under(['study'], () => readStudy(written));
  const stray = rows.findIndex(({ point }) => point >= pointCount(study.axes));
  if (stray >= 0) throw new KeyError(['rows', stray, 'point'], 'the study has no such point');
  return { study, axes: study.axes, rows: rows.map(upToDate) };
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`not valid JSON: ${(error as Error).message}`);
  }
}

export function checkSize(rows: number): void {
  if (rows <= MOST_ROWS) return;
  throw new InputError(
    `there are ${number(rows)} rows (points × seeds × schemes), and the page takes ${number(MOST_ROWS)}; sigscope sweep and plot take more`,
  );
}

export interface Opened {
  name: string;
  table: SweepTable;
  /** Absent for a results.csv that came without its study.json. */
  study?: Study;
}

/** Takes the JSON that `jsonParts` writes, or a results.csv with or without the rest of its folder. */
export async function openResults(files: File[]): Promise<Opened> {
  const texts = await Promise.all(
    files.map(async (file) => {
      if (file.size > MOST_BYTES)
        throw new InputError(`${file.name}: the file is over the limit of ${MOST_BYTES / 2 ** 20} MB`);
      return { name: file.name, text: await textIn(file) };
    }),
  );
  const json = texts.find(({ text }) => /^\s*\{/.test(text));
  const tables = texts.filter((one) => one !== json);
  const csv = tables.find(({ text }) => /^.*\bdigest\b/.test(text)) ?? (json ? undefined : tables[0]);
  const { name } = (csv ?? json)!;
  // Reading the rows takes a hundred times as long as counting them.
  await inFile(name, () =>
    checkSize((csv ?? json)!.text.match(csv ? /^\d+,/gm : /"timings":/g)?.length ?? 0),
  );
  const read = async () => {
    if (!csv) return inFile(name, () => readExport(parsed(json!.text)));
    const study = json && (await inFile(json.name, () => readStudy(parsed(json.text))));
    return { study, ...readResults(name, csv.text, study?.axes) };
  };
  const { study, axes, rows } = await read();
  await inFile(name, () => {
    checkSize(rows.length);
    if (pointCount(axes) > MOST_RUNS) throw new InputError(`its grid is over ${number(MOST_RUNS)} points`);
  });
  const table = new SweepTable(axes);
  table.add(rows);
  return { name, table, study };
}
