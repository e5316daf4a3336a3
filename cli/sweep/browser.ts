// Runs a sweep's points in the production page, one tab for each worker.
import type { Browser } from 'playwright-core';
import type { SweepRun } from '../../sim/features/sweep/sweep.ts';
import { launchChromium } from '../chromium.ts';
import { serveSite } from '../serve.ts';
import type { SweepJob } from './job.ts';
import type { Keep } from './journal.ts';
import { runOnPool, type SweepRunner } from './pool.ts';

interface Page {
  sigscope: { internal: { sweepRun: SweepRun } };
}

async function startTab(browser: Browser, url: string, job: SweepJob): Promise<SweepRunner> {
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
  return {
    run: (point, seed) =>
      held.evaluate(
        ({ study, files }, run) => (window as unknown as Page).sigscope.internal.sweepRun(study, run, files),
        point * job.seeds + seed - job.scenario.seed,
      ),
    stop: () => page.close(),
  };
}

export async function runInBrowser(job: SweepJob, runs: number[], tabs: number, keep: Keep): Promise<void> {
  const { url, server } = await serveSite(0);
  let browser: Browser | undefined;
  try {
    browser = await launchChromium('--browser');
    await runOnPool(job, runs, tabs, () => startTab(browser!, url, job), keep);
  } finally {
    await browser?.close();
    server.close();
  }
}
