// Each suite's latest result, measured here or opened from a file. They outlive the view.
import { createStore, useStore } from 'zustand';
import { InputError } from '../../../sim/base/input-error.ts';
import { messageOf } from '../../../sim/base/message-of.ts';
import { savedResult, type BenchResult } from '../../../sim/features/bench/result.ts';
import { go } from '../../platform/router.ts';
import { runSuites } from './store.ts';
import { TABS } from './suite-tabs.ts';

/** A full run is a tenth of this. */
const LARGEST_FILE_MB = 2;

interface Shown {
  result: BenchResult;
  fileName?: string;
}

interface Suites {
  shown: Partial<Record<string, Shown>>;
  running?: { suite: string; stop: () => void };
  error?: string;
}

const suites = createStore<Suites>(() => ({ shown: {} }));

export const useSuites = (): Suites => useStore(suites);

const set = (changes: Partial<Suites>) => suites.setState(changes);
const fail = (error: unknown) => set({ error: messageOf(error) });

/** Gives each suite its own cases, and returns the suites that have any. */
function show(result: BenchResult, fileName?: string): string[] {
  const parts = TABS.flatMap(({ id }) => {
    const cases = result.cases.filter(({ suite }) => suite === id);
    return cases.length > 0 ? [[id, { result: { ...result, cases }, fileName }] as const] : [];
  });
  set({ shown: { ...suites.getState().shown, ...Object.fromEntries(parts) }, error: undefined });
  return parts.map(([id]) => id);
}

/** Undefined if it failed or was stopped. */
export async function runSuite(suite: string, quick: boolean): Promise<BenchResult | undefined> {
  const control = new AbortController();
  set({ running: { suite, stop: () => control.abort() }, error: undefined });
  try {
    const result = await runSuites({ suite, quick }, control.signal);
    show(result);
    return result;
  } catch (error) {
    if (!control.signal.aborted) fail(error);
    return undefined;
  } finally {
    set({ running: undefined });
  }
}

export const stopSuite = (): void => suites.getState().running?.stop();

/** Stays on the `current` suite if the file has it. */
export async function openResult(file: File, current?: string): Promise<void> {
  let found = [current ?? TABS[0]!.id];
  try {
    if (file.size > LARGEST_FILE_MB * 2 ** 20)
      throw new InputError(`${file.name}: a benchmark’s result may take up to ${LARGEST_FILE_MB} MB`);
    const { openFile } = await import('../../../sim/formats/open-file.ts');
    const held = show(savedResult(await openFile(file)), file.name);
    if (held.length === 0) throw new InputError(`${file.name}: it holds no case of any suite`);
    found = held;
  } catch (error) {
    fail(error);
  }
  go('bench', found.find((id) => id === current) ?? found[0]);
}
