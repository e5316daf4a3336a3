import { spawnSync } from 'node:child_process';
import puppeteer from 'puppeteer-core';
import { expect, onTestFinished, test } from 'vitest';
import { launchOptions } from '../../scripts/browser.ts';
import { run } from '../../sim/index.ts';
import { KINDS } from '../../sim/kinds/index.ts';
import { PRESETS } from '../../sim/scenarios/presets.ts';
import { pack } from '../../web/platform/links/pack.ts';
import { staticHost } from './static-host.ts';

const firefox =
  process.env.FIREFOX ??
  spawnSync('sh', ['-c', 'command -v firefox-esr || command -v firefox'], {
    encoding: 'utf8',
  }).stdout?.trim();

const device = { name: 'Own device', prices: [{ op: 'ecdsa.verify', us: 345.6 }] };
const links = await Promise.all(
  KINDS.map(async ({ id }) => {
    const preset = PRESETS.find(({ scenario }) => scenario.kind === id);
    const scenario = { ...preset.scenario, seed: 77, durationS: 2, device, crypto: 'modelled' };
    return { scenario, preset: preset.id, playheadS: 0, digest: (await run(scenario)).digest };
  }),
);

/** Puppeteer gives each launch a fresh profile. */
async function opensWithNodesDigests(options) {
  const host = await staticHost();
  onTestFinished(host.stop);
  const browser = await puppeteer.launch(options);
  onTestFinished(() => browser.close());
  for (const link of links) {
    const page = await browser.newPage();
    await page.goto(`${host.url}#lab?run=${pack(link)}`);
    const shown = await page.waitForSelector('[data-digest]', { timeout: 300_000 });
    expect(await shown.evaluate(({ dataset }) => dataset.digest), link.preset).toBe(link.digest);
    expect(await page.$('.error, .changed')).toBeNull();
    await page.close();
  }
}

test('a link to each kind of scenario gives Node’s digest in a fresh Chromium profile', () =>
  opensWithNodesDigests({ executablePath: launchOptions().executablePath, args: ['--no-sandbox'] }));

test.skipIf(!firefox)('and in Firefox', () =>
  opensWithNodesDigests({ browser: 'firefox', executablePath: firefox }),
);
