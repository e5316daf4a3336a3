// Checks a plug-in's text in a sandbox of its own, and adds the scheme to the page if every check passes.
import { z } from 'zod';
import { createStore } from 'zustand';
import { descriptionSchema } from '../../../sim/auth/plugins/description.ts';
import { SCHEMES } from '../../../sim/auth/registry.ts';
import { messageOf } from '../../../sim/base/message-of.ts';
import { WorkerCrash } from '../../../sim/base/worker-pool.ts';
import { textIn, withPlainLineEnds } from '../../../sim/formats/text/text.ts';
import { call, stopWorkers } from '../../platform/client.ts';
import { editedPlugin, freeName, keepPlugin, keptPlugin, savePlugin } from '../../platform/plugins.ts';
import { faultsBeforeRunning, withLines, type Fault } from './fault-lines.ts';

/** Storage holds each text twice, and browsers allow it about 5 MB in all. */
const MOST_KB = 500;

/** The answer comes from the worker that ran the plug-in, so it is read as any input is. */
const checkedSchema = z.object({
  scheme: descriptionSchema
    .refine(({ id }) => SCHEMES.every((one) => one.id !== id || one.own === 'plug-in'))
    .optional(),
  checks: z.int(),
  faults: z.array(z.object({ message: z.string(), check: z.string().optional(), line: z.int().optional() })),
});

/** What the last Save found in `text`. `faults` is absent while the suite runs. */
export interface Outcome {
  text: string;
  /** Which check is running, such as "3 of 17". */
  progress?: string;
  checks?: number;
  faults?: Fault[];
}

/** By the plug-in's name. */
export const outcomes = createStore<ReadonlyMap<string, Outcome>>(() => new Map());

const record = (name: string, outcome: Outcome) =>
  outcomes.setState((all) => new Map(all).set(name, outcome), true);

async function check(name: string, source: string): Promise<z.output<typeof checkedSchema>> {
  const faults = faultsBeforeRunning(source);
  if (faults.length > 0) return { checks: 0, faults };
  const onProgress = (number: number, of: number) => {
    // A report may arrive after the answer.
    if (!outcomes.getState().get(name)!.faults)
      record(name, { text: source, progress: `${number} of ${of}` });
  };
  try {
    return checkedSchema.parse(await call('editor.check', [{ name, source }], { onProgress }));
  } catch (error) {
    const message = error instanceof WorkerCrash ? `${error.cause}, and was stopped` : messageOf(error);
    return { checks: 0, faults: [{ message }] };
  } finally {
    stopWorkers('editor');
  }
}

let turn = Promise.resolve();

/** One text is checked at a time, so that each has a new worker. */
export function save(name: string, text: string): Promise<void> {
  keepPlugin(name, { text });
  record(name, { text });
  return (turn = turn.then(async () => {
    const { scheme, checks, faults } = await check(name, text);
    if (scheme && faults.length === 0 && keptPlugin(name)) savePlugin(name, text, scheme);
    record(name, { text, checks, faults: withLines(faults, text) });
  }));
}

/** A module replaces the kept one of the same name, unless that was edited in the page. */
export async function openModules(files: File[]): Promise<void> {
  for (const file of files) {
    if (file.size > 1000 * MOST_KB)
      throw new Error(`${file.name}: the file is over the limit of ${MOST_KB} kB for a plug-in in the page`);
    const text = withPlainLineEnds(await textIn(file));
    const name = keptPlugin(file.name)?.edited ? freeName(file.name) : file.name;
    const saved = save(name, text);
    editedPlugin.setState(name);
    await saved;
  }
}
