import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect } from '@playwright/test';
import { workspace } from '../cli/command.ts';
import { addressOfRun, button, digestOf, headline, QUICK, test } from './lab.ts';
import { overflowing } from './projectors.ts';

const { json, write } = workspace();

test.use({ address: addressOfRun({ scenario: QUICK, preset: 'substation' }) });

/** Runs in every frame. It forbids storage and service workers as a strict browser does, and lists each attempt. */
function forbidStorage() {
  window.attempts = [];
  const forbid = (owner, name) =>
    Object.defineProperty(owner, name, {
      get() {
        window.attempts.push(name);
        throw new DOMException('Access is denied.', 'SecurityError');
      },
    });
  for (const name of ['localStorage', 'sessionStorage', 'indexedDB']) forbid(window, name);
  forbid(navigator, 'serviceWorker');
}

/** A deck that shows one frame at a time, and lists the keys that it gets. */
const deckOf = (frames) => `<!doctype html>
  ${frames.map((frame) => `<section hidden>${frame}</section>`).join('')}
  <script>
    var keys = [], slide = 0;
    const show = () => document.querySelectorAll('section').forEach((one, i) => (one.hidden = i !== slide));
    addEventListener('keydown', ({ key }) => show(keys.push(key), (slide += key === 'PageDown')));
    show();
  </script>`;

/** Runs in the frame of Inside. */
function smallestLabelPx() {
  const drawing = document.querySelector('.inside-drawing');
  const sizes = [...drawing.querySelectorAll('text')].map((text) => getComputedStyle(text).fontSize);
  return Math.min(...sizes.map(parseFloat)) * drawing.getScreenCTM().a;
}

async function embedCode(page, choose) {
  await button(page, 'Share').click();
  await choose?.();
  const code = await page.getByRole('textbox', { name: 'Embed code' }).inputValue();
  await button(page, 'Close').click();
  return code;
}

test('Share’s frames run on another origin, wait until they are seen, and leave its keys and history alone', async ({
  page,
  context,
}) => {
  const digest = await digestOf(page);
  const codes = [
    await embedCode(page, async () => {
      await page.getByRole('checkbox', { name: 'Fault events' }).check();
      await page.getByRole('combobox', { name: 'Chart' }).selectOption({ label: 'Latency' });
    }),
  ];
  for (const [address, title] of [
    ['inside/lomos?step=climb', 'Climb to the root'],
    ['attacks/cut-and-join?step=3', 'Cut and join proofs'],
  ]) {
    await page.evaluate((hash) => (location.hash = hash), address);
    await expect(headline(page)).toHaveText(title);
    // Without lazy loading, only the frame's own waiting keeps it from computing.
    codes.push((await embedCode(page)).replace(' loading="lazy"', ''));
  }

  const server = createServer((_, response) =>
    response.setHeader('Content-Type', 'text/html').end(deckOf(codes)),
  );
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const deck = await context.newPage();
  const errors = [];
  deck.on('pageerror', ({ message }) => errors.push(message));
  await deck.addInitScript(forbidStorage);
  await deck.goto(`http://localhost:${server.address().port}/`);
  const [lab, inside, attacks] = await Promise.all(
    (await deck.locator('iframe').elementHandles()).map((element) => element.contentFrame()),
  );
  const entries = await deck.evaluate(() => history.length);

  await test.step('the Lab shows the run, with the chosen chart and sliders', async () => {
    expect(await digestOf(lab)).toBe(digest);
    expect(await lab.evaluate(() => crossOriginIsolated)).toBe(false);
    await expect(lab.locator('.card h2')).toHaveText([/./, 'Latency']);
    await expect(lab.locator('.parameter label')).toHaveText(['Deadline', 'Link speed']);
    expect(await lab.evaluate(overflowing)).toEqual([]);
  });

  await test.step('a slider gives a new answer, and the next keys go to the deck', async () => {
    await lab.getByRole('slider', { name: 'Deadline' }).click();
    const deadlineMs = Number(await lab.getByRole('textbox', { name: 'Deadline' }).inputValue());
    expect(deadlineMs).not.toBe(2);
    const changed = json('run', write('run.json', JSON.stringify({ ...QUICK, deadlineMs })));
    await expect(lab.locator('[data-digest]')).toHaveAttribute('data-digest', changed.digest);
    for (const key of ['ArrowRight', ' ', 'p']) await deck.keyboard.press(key);
    await expect.poll(() => deck.evaluate(() => window.keys)).toEqual(['ArrowRight', ' ', 'p']);
    await expect(lab.getByRole('textbox', { name: 'Deadline' })).toHaveValue(String(deadlineMs));
    await expect(lab.getByRole('link', { name: 'Open in Sigscope' })).toHaveAttribute(
      'href',
      /^#lab\?chart=2&run=/,
    );
    await button(lab, 'Start again').click();
    await expect(lab.locator('[data-digest]')).toHaveAttribute('data-digest', digest);
  });

  await test.step('hidden frames have not started, and each starts on its slide', async () => {
    for (const frame of [inside, attacks]) {
      expect(await frame.locator('#root').innerHTML()).toBe('');
      await deck.keyboard.press('PageDown');
      await button(frame, 'Next ›').click();
      await expect(frame.getByRole('heading', { name: /accepted/i })).toBeVisible();
      expect(await frame.evaluate(overflowing)).toEqual([]);
      if (frame === inside) expect(await frame.evaluate(smallestLabelPx)).toBeGreaterThan(11);
    }
  });

  expect(await deck.evaluate(() => history.length)).toBe(entries);
  for (const frame of [lab, inside, attacks]) expect(await frame.evaluate(() => window.attempts)).toEqual([]);
  expect(errors).toEqual([]);
  server.close();
});
