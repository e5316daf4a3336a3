import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { expect, test } from '@playwright/test';
import sirv from 'sirv';
import { addressOfRun, button, digestOf, drop, headline, QUICK, test as labTest, type } from './lab.ts';

const STARTER = readFileSync('web/views/editor/starter.mjs.txt', 'utf8');

const editor = (page) => page.getByRole('dialog', { name: 'Write a scheme' });
const faults = (page) => editor(page).getByRole('list', { name: 'Faults' });
const lane = (page, name) => page.getByTitle(`Parameters of ${name}`);

async function saveText(page, text) {
  await editor(page).getByRole('textbox').press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
  await button(page, 'Save').click();
}

async function closeOncePassed(page) {
  await expect(editor(page).getByRole('status')).toContainText('checks passed', { timeout: 100_000 });
  await button(page, 'Close').click();
}

labTest.describe(() => {
  // At its usual 3,072 bits, SCRA's trial signatures would take seconds in Node and in each worker.
  const scenario = { ...QUICK, durationS: 0.1, schemes: ['none', 'cmma', { id: 'scra', modulusBits: 1024 }] };
  labTest.use({ address: addressOfRun({ scenario: QUICK }) });

  labTest(
    'a link asks for its plug-ins, and the examples then give the digest that they give in Node',
    async ({ page }, info) => {
      const paths = ['examples/cmma.mjs', 'examples/scra.mjs'];
      writeFileSync(info.outputPath('run.json'), JSON.stringify(scenario));
      const args = [
        'run',
        info.outputPath('run.json'),
        '--json',
        ...paths.flatMap((path) => ['--plugin', path]),
      ];
      const { digest } = JSON.parse(execFileSync(process.execPath, ['dist/node/main.js', ...args]));

      // Checking SCRA takes long, so it is in storage already, as version 1 keeps it.
      const source = readFileSync(paths[1], 'utf8');
      const scheme = {
        id: 'scra',
        name: 'SCRA',
        summary: '',
        capabilities: { proves: 'sender', signature: true },
        hasPublicKey: true,
        signsPaths: true,
        parameters: [{ key: 'modulusBits', title: '', description: '', enum: [1024, 3072], default: 3072 }],
      };
      const kept = JSON.stringify({ version: 1, name: 'scra.mjs', text: source, saved: { source, scheme } });
      await page.evaluate((value) => localStorage.setItem('sigscope.plugin.scra.mjs', value), kept);
      await page.goto(`./?again${addressOfRun({ scenario })}`);
      await expect(headline(page)).toHaveText('This run needs the plug-in cmma');
      await drop(page, { 'cmma.mjs': readFileSync(paths[0]) });
      await closeOncePassed(page);
      await expect(page.locator('[data-digest]')).toHaveAttribute('data-digest', digest);
    },
  );
});

/** The body of a module that tries to reach `url` and to read the page's storage. `found` lists what worked. */
const probe = (url) => `
  const answer = (request) => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
  });
  const tries = {
    fetch: () => fetch('${url}?fetch', { mode: 'no-cors' }),
    import: () => import('${url}?import'),
    async storage() {
      const database = await answer(indexedDB.open('sigscope'));
      return answer(database.transaction('files').objectStore('files').count());
    },
    cache: async () => (await caches.keys()).length,
  };
  const found = [];
  for (const [name, attempt] of Object.entries(tries))
    try {
      if (await attempt()) found.push(name);
    } catch {}
`;

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  test('on a plain host a plug-in has no network or storage, works offline, and cannot hang the page', async ({
    page,
  }) => {
    // The site lies under a path and is not isolated. The probe's target would let any origin read it.
    const probed = [];
    const site = sirv('dist/web', { dev: true });
    const server = createServer((request, response) => {
      const path = request.url.match(/^\/course(\/.*)/)?.[1];
      if (path) return site(Object.assign(request, { url: path }), response);
      if (request.url.startsWith('/probe')) probed.push(request.url);
      response
        .writeHead(200, { 'Access-Control-Allow-Origin': '*', 'Content-Type': 'text/javascript' })
        .end();
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const origin = `http://127.0.0.1:${server.address().port}`;
    const shutDown = () => server.close().closeAllConnections();
    page.on('close', shutDown);

    await page.goto(`${origin}/course/${addressOfRun({ scenario: { ...QUICK, schemes: ['none'] } })}`);
    await digestOf(page);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.evaluate(async () => {
      const opening = indexedDB.open('sigscope');
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.transaction('files', 'readwrite').objectStore('files').put('a secret', 'key');
    });
    expect(page.frames()).toHaveLength(1);

    await test.step('the probe works in an ordinary worker, and fails in the sandbox', async () => {
      const found = await page.evaluate(
        (text) => {
          const url = URL.createObjectURL(new Blob([text], { type: 'text/javascript' }));
          const worker = new Worker(url, { type: 'module' });
          return new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
        },
        `${probe(`${origin}/probe`)} postMessage(found);`,
      );
      expect(found).toEqual(['fetch', 'import', 'storage', 'cache']);
      expect(probed.splice(0)).toEqual(['/probe?fetch', '/probe?import']);

      await page.getByLabel('Add a scheme').selectOption('Write a scheme…');
      await saveText(page, `${probe(`${origin}/probe`)} throw new Error('<b>found</b> [' + found + ']');`);
      await expect(faults(page)).toContainText('<b>found</b> []');
      expect(probed).toEqual([]);
    });

    shutDown();
    await test.step('offline, faults are shown at their lines', async () => {
      const lineOf = (words) => STARTER.split('\n').findIndex((line) => line.includes(words)) + 1;
      for (const [good, bad, line, message] of [
        ['112,', '112 113,', lineOf('112,'), 'Unexpected number'],
        ['return rsaPrivate(', 'return rsaPrivat(', lineOf('return rsaPrivate('), 'rsaPrivat is not defined'],
      ]) {
        await saveText(page, STARTER.replace(good, bad));
        await expect(faults(page)).toContainText(message);
        await expect(button(page, `Line ${line}`).first()).toBeVisible();
        await expect(page.locator('.cm-lintRange-error').first()).toContainText(bad);
      }
    });

    await test.step('an endless loop is stopped by name, and stays stopped after a reload', async () => {
      const looping = STARTER.replace(
        'securityBits: 112,',
        'parameters: { loop: { default: 0, min: 0, max: 1 } }, securityBits({ loop }) { while (loop); return 112; },',
      );
      await saveText(page, looping);
      await closeOncePassed(page);
      await lane(page, 'My scheme').click();
      await type(page, 'loop', '1');
      await button(page, 'Dark').click();
      await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
      const stopped = 'the plug-in my-scheme: securityBits did not return within 10 s';
      await expect(page.getByRole('alert')).toContainText(stopped);

      await page.reload();
      await expect(page.getByRole('alert')).toContainText(stopped);
      await button(page, 'Run without it').click();
      await expect(lane(page, 'My scheme')).toHaveCount(0);
      await digestOf(page);
      expect(page.frames()).toHaveLength(1);
    });

    await button(page, 'Your plug-ins').click();
    await expect(editor(page).getByRole('textbox')).toContainText('while (loop)');
    await button(page, 'Remove').click();
    await button(page, 'Remove it').click();
    expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toContain('plugin');
  });
});
