// Walks every slide of every built-in lesson on both projectors, arriving at it in each of four ways.
import { chromium } from '@playwright/test';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchOptions } from '../../scripts/browser.ts';
import { LESSONS } from '../../sim/features/lessons/built-in.ts';
import { overflowing, PROJECTORS } from '../journeys/projectors.ts';
import { illegibleText, recordCanvasText } from './legibility.ts';
import { staticHost } from './static-host.ts';

const WAIT_MS = 120_000;

/** Runs in the page: waits until a slide is computed and drawn, and then returns all that the class sees of it. */
async function slideOnScreen(number) {
  const one = (selector) => document.querySelector(selector);
  const isDrawn = () =>
    one('.lesson-bar progress')?.value === number &&
    one('.slide-headline') &&
    !one('[data-claims=pending], [aria-busy=true]') &&
    (one('main.lab')
      ? one('[data-digest]') && one('canvas[data-ready]')
      : one('.inside-walk, .attacks-step'));
  // After a resize, a chart and a canvas each take a frame to measure their room and another to draw in it.
  for (let frames = 0; frames < 3; frames = isDrawn() ? frames + 1 : 0)
    await new Promise(requestAnimationFrame);
  const pixels = new TextEncoder().encode(one('canvas')?.toDataURL());
  return {
    words: one('.app').innerText,
    controls: [...document.querySelectorAll('main :is(input, select)')].map(({ value }) => value),
    canvas: new Uint32Array(await crypto.subtle.digest('SHA-1', pixels)).join(),
    claims: one('[data-claims]').dataset.claims,
    hidesResults: document.documentElement.hasAttribute('data-results-hidden'),
    rightChoices: document.querySelectorAll('[data-mark=right]').length,
    faults: [...window.illegibleText(), ...window.overflowing().map((part) => `scrolls: ${part}`)],
  };
}

/** Looks at a slide on the present projector and then on the other, since resizing is cheaper than arriving again. */
async function look(page, index) {
  const sizes = page.viewportSize().width === PROJECTORS[0].width ? PROJECTORS : PROJECTORS.toReversed();
  const first = await page.evaluate(slideOnScreen, index + 1);
  await page.setViewportSize(sizes[1]);
  return { [sizes[0].width]: first, [sizes[1].width]: await page.evaluate(slideOnScreen, index + 1) };
}

const openLink = (page, { id }, index) =>
  page.evaluate((hash) => (location.hash = hash), `lab?lesson=${id}&slide=${index + 1}`);

const CHANGES = {
  async lab(page) {
    const slider = page.locator('.transport .parameter [type=range]').first();
    await slider.press(
      (await slider.evaluate(({ value, max }) => value === max)) ? 'ArrowLeft' : 'ArrowRight',
    );
  },
  attacks: (page) => page.keyboard.press('x'),
  inside: (page) => page.keyboard.press('ArrowRight'),
};

async function tabTo(page, control) {
  await control.waitFor();
  for (let presses = 0; presses < 60; presses++) {
    if (await control.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press('Tab');
  }
  throw new Error('the Tab key does not reach the control');
}

async function walk(page, lesson) {
  const { id, name, slides, runs } = lesson;
  await tabTo(page, page.getByRole('button', { name: `Start: ${name}` }));
  await page.keyboard.press('Enter');
  const forwards = [];
  for (const [i, { phase }] of slides.entries()) {
    if (i > 0) await page.keyboard.press('PageDown');
    forwards.push(await look(page, i));
    for (const [width, seen] of Object.entries(forwards[i])) {
      expect.soft(seen.words, `${id} ${i + 1}`).not.toMatch(/Restore|\(now |not in this run/);
      expect.soft(seen, `${id} ${i + 1} at ${width}`).toMatchObject({
        claims: 'true',
        hidesResults: phase === 'predict',
        rightChoices: phase === 'run' ? 1 : 0,
        faults: [],
      });
    }
  }
  // The other ways share the projectors between them, because a resize costs nearly as much as an arrival.
  async function seeSame(i, way) {
    const seen = await page.evaluate(slideOnScreen, i + 1);
    expect.soft(seen, `${id} ${i + 1} ${way}`).toEqual(forwards[i][page.viewportSize().width]);
  }
  await page.setViewportSize(PROJECTORS[0]);
  for (let i = slides.length - 2; i >= 0; i--) {
    await page.keyboard.press('PageUp');
    await seeSame(i, 'backwards');
  }
  await page.setViewportSize(PROJECTORS[1]);
  await page.evaluate(slideOnScreen, 1);
  for (const [i, { show }] of slides.entries()) {
    await CHANGES[runs.get(show).view](page);
    await page.getByRole('button', { name: 'Restore' }).press('Enter');
    await seeSame(i, 'by Restore');
    // The last link leads back to the first slide.
    const next = (i + 1) % slides.length;
    await openLink(page, lesson, next);
    await seeSame(next, 'by link');
  }
  await tabTo(page, page.getByRole('button', { name: 'End', exact: true }));
  await page.keyboard.press('Enter');
}

let browser;
const pages = [];
const complaints = [];

beforeAll(async () => {
  const host = await staticHost();
  browser = await chromium.launch(launchOptions('--disable-gpu'));
  const context = await browser.newContext({ viewport: PROJECTORS[0], reducedMotion: 'reduce' });
  context.setDefaultTimeout(WAIT_MS);
  context.on('weberror', (failure) => complaints.push(failure.error().message));
  await context.addInitScript(recordCanvasText);
  await context.addInitScript(`window.illegibleText = ${illegibleText}; window.overflowing = ${overflowing}`);
  try {
    while (pages.length < 2) {
      const page = await context.newPage();
      await page.goto(`${host.url}#lessons?present`);
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      pages.push(page);
    }
  } finally {
    host.stop();
  }
  await context.setOffline(true);
});
afterAll(() => browser?.close());

test('every slide is legible and the same however it is reached, offline and without WebGPU or a mouse', async () => {
  expect(await pages[0].evaluate(async () => Boolean(await navigator.gpu?.requestAdapter()))).toBe(false);
  // The last lessons take longest, so the two pages begin with those.
  const waiting = [...LESSONS];
  await Promise.all(
    pages.map(async (page) => {
      while (waiting.length > 0) await walk(page, waiting.pop());
    }),
  );
  expect(complaints).toEqual([]);
});

test('the walk notices small, clipped and overlapping text, and a scene that differs', async () => {
  const [page] = pages;
  const seen = () => page.evaluate(slideOnScreen, 4);
  await openLink(page, { id: 'shared-key' }, 3);
  const before = await seen();
  expect(before.faults).toEqual([]);

  for (const [css, fault] of [
    ['.lesson-phase { font-size: 13px }', '13.0 px: Run'],
    ['.race svg { width: 70% }', /^\d+\.\d px: deadline/],
    ['.slide-headline { width: 5em; overflow: hidden; white-space: nowrap }', /^cut off: Only the group/],
    ['.lesson-text { translate: 0 -1.9em }', /^Under the group key.* over One relay/],
    ['.lesson-bar h2 { font-size: 40px !important }', /^larger than the headline: One relay/],
  ]) {
    const style = await page.addStyleTag({ content: css });
    expect((await seen()).faults).toContainEqual(expect.stringMatching(fault));
    await style.evaluate((element) => element.remove());
  }

  await seen();
  const onCanvas = await page.evaluate(() => {
    const context = document.querySelector('canvas').getContext('2d');
    context.font = '8px sans-serif';
    for (const [text, x] of [
      ['one', 40],
      ['two', 42],
      ['edge', 0],
    ])
      context.fillText(text, x, 20);
    return window.illegibleText();
  });
  expect(onCanvas).toEqual(expect.arrayContaining(['10.8 px: one', 'two over one', 'cut off: edge']));

  await page.getByRole('combobox', { name: 'Animated scheme' }).selectOption({ index: 1 });
  expect((await seen()).canvas).not.toBe(before.canvas);
});
