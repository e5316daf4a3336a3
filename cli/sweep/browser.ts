// Runs a sweep's points in the production page, one tab for each worker.
import type { Browser } from 'playwright-core';
import { messageOf } from '../../sim/base/message-of.ts';
import type { SweepRun } from '../../sim/features/sweep/run-point.ts';
import { launchChromium } from '../chromium.ts';
import { serveSite } from '../serve.ts';
import type { SweepJob } from './job.ts';
import type { SaveRun } from './journal.ts';
import { runOnWorkers, type SpawnRunner } from './run-on-workers.ts';

interface Page {
  sigscope: { internal: { sweepRun: SweepRun } };
}

/** Opens the page in a tab, and gives it the study and its files. */
async function openTab(browser: Browser, url: string, job: SweepJob) {
  const page = await browser.newPage();
  // With this address the page starts no work of its own.
  await page.goto(`${url}#bench/idle`);
  const held = await page.evaluateHandle(
    (json) => ({ study: JSON.parse(json) as SweepJob, files: [] as File[] }),
    JSON.stringify(job),
  );
  // A file input hands the page a file without copying it.
  for (const { name, path } of job.record.files) {
    const input = await page.evaluateHandle(() =>
      document.head.appendChild(Object.assign(document.createElement('input'), { type: 'file' })),
    );
    await input.setInputFiles(path);
    await held.evaluate(({ files }, [from, as]) => files.push(new File([from.files![0]!], as)), [
      input,
      name,
    ] as const);
  }
  const compute = (run: number) =>
    held.evaluate(
      ({ study, files }, index) =>
        (window as unknown as Page).sigscope.internal.sweepRun(study, index, files),
      run,
    );
  return { page, compute };
}

export async function runInBrowser(
  job: SweepJob,
  runs: number[],
  tabs: number,
  save: SaveRun,
): Promise<void> {
  const { url, server } = await serveSite(0);
  let browser: Browser | undefined;
  // A tab that cannot be opened ends the sweep. One that fails during a run has crashed.
  const spawn: SpawnRunner = (crashed) => {
    const tab = openTab(browser!, url, job);
    return {
      api: async (run) =>
        (await tab).compute(run).catch((error: unknown) => {
          crashed(messageOf(error));
          throw error;
        }),
      terminate: () => void tab.then(({ page }) => page.close()).catch(() => undefined),
    };
  };
  try {
    browser = await launchChromium('--browser');
    await runOnWorkers(job, runs, tabs, save, spawn);
  } finally {
    await browser?.close();
    server.close();
  }
}
