// Each suite's latest result, measured here or opened from a file. They outlive the view and a reload.
import { createStore, useStore } from 'zustand';
import { InputError } from '../../../sim/base/input-error.ts';
import { messageOf } from '../../../sim/base/message-of.ts';
import { savedResult, type BenchResult } from '../../../sim/features/bench/result.ts';
import { go } from '../../platform/router.ts';
import { keptOverReload } from '../../platform/kept.ts';
import { runSuites } from './store.ts';
import { TABS } from './suite-tabs.ts';

/** The result of a full benchmark takes about a tenth of this. */
const LARGEST_FILE_MB = 2;

interface SuiteResult {
  result: BenchResult;
  fileName?: string;
}

interface Suites {
  shown: Partial<Record<string, SuiteResult>>;
  /** Whether the next run takes fewer samples. */
  quick: boolean;
  running?: { suite: string; stop: () => void };
  error?: string;
}

const reloaded = keptOverReload('suites', (): Suites => {
  const { shown, quick } = suites.getState();
  return { shown, quick };
});

export const suites = createStore<Suites>(() => reloaded ?? { shown: {}, quick: true });

export const useSuites = (): Suites => useStore(suites);

const set = suites.setState;
const fail = (error: unknown) => set({ error: messageOf(error) });

/** Splits a result by suite, and returns the ids of the suites that have cases in it. */
function show(result: BenchResult, fileName?: string): string[] {
  const parts = TABS.flatMap(({ id }) => {
    const cases = result.cases.filter(({ suite }) => suite === id);
    return cases.length > 0 ? [[id, { result: { ...result, cases }, fileName }] as const] : [];
  });
  set({ shown: { ...suites.getState().shown, ...Object.fromEntries(parts) }, error: undefined });
  return parts.map(([id]) => id);
}

/** Resolves to undefined if the suite failed or was stopped. */
export async function runSuite(suite: string, quick: boolean): Promise<BenchResult | undefined> {
  const controller = new AbortController();
  set({ running: { suite, stop: () => controller.abort() }, error: undefined });
  try {
    const result = await runSuites({ suite, quick }, controller.signal);
    show(result);
    return result;
  } catch (error) {
    if (!controller.signal.aborted) fail(error);
    return undefined;
  } finally {
    set({ running: undefined });
  }
}

export const DISMISS_ERROR = { label: 'Dismiss', act: () => set({ error: undefined }) };

export const stopSuite = (): void => suites.getState().running?.stop();

/** Goes to the first suite in the file, or stays on the `current` one if the file has it. */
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
