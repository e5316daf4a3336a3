// What a user has typed or chosen survives a stray click and a refused value.
import { expect } from '@playwright/test';
import { unpack } from '../../web/platform/links/pack.ts';
import { addressOfRun, button, digestOf, drop, QUICK, test, type } from './lab.ts';

const BGPSEC = { kind: 'bgpsec', crypto: 'modelled', ases: 30, announcements: 2, schemes: ['none', 'ecdsa'] };
const field = (page, name) => page.getByRole('textbox', { name, exact: true });

test.describe(() => {
  test.use({ address: addressOfRun({ preset: 'substation', scenario: QUICK }) });

  test('a field reads a decimal comma, and keeps a refused value beside its error', async ({ page }) => {
    await type(page, 'Deadline', '1,5');
    await expect(page.locator('.verdict')).toContainText('1.5 ms deadline');
    await type(page, 'Deadline', 'soon');
    await expect(field(page, 'Deadline')).toHaveAccessibleDescription('Deadline: “soon” is not a number');
    await expect(field(page, 'Deadline')).toHaveValue('soon');
    await button(page, 'Keep 1.5').click();
    await expect(field(page, 'Deadline')).toHaveValue('1.5');
    await expect(page.getByRole('alert')).toHaveCount(0);
  });

  test('a typed value survives a change of view, and Back', async ({ page }) => {
    await field(page, 'Deadline').fill('9');
    await page.getByRole('link', { name: 'Lessons' }).click();
    await expect(page).toHaveURL((url) => unpack(url.hash.split('run=')[1]).scenario.deadlineMs === 9);
    await page.goBack();
    await expect(page.locator('.verdict')).toContainText('9 ms deadline');
  });

  test('a typed value and a click on another slider both apply', async ({ page }) => {
    await page.getByTitle('Parameters of RA').click();
    const [pool, batch] = [page.getByRole('textbox', { name: /pool/i }), field(page, 'Refill batch')];
    const before = await batch.inputValue();
    await pool.fill('777');
    await page.getByRole('slider', { name: 'Refill batch' }).click({ position: { x: 40, y: 12 } });
    await expect(batch).not.toHaveValue(before);
    await digestOf(page);
    await expect(pool).toHaveValue('777');
  });

  test('the table of streams keeps its edits until they are applied or discarded', async ({ page }) => {
    await drop(page, { 'sent.csv': 'Time,Source,Size\n0.1,A,100\n0.2,A,100\n' });
    await button(page, 'Streams and subscribers').click();
    const [subscribers, deadline] = [page.getByLabel(/^Subscribers of/), page.getByLabel(/^Deadline of/)];
    await subscribers.hover();
    await page.mouse.down();
    await page.mouse.move(5, 5);
    await page.mouse.up();
    await deadline.fill('2,5');
    await page.mouse.click(5, 5);
    await page.keyboard.press('Escape');
    const leaves = () => dispatchEvent(new Event('beforeunload', { cancelable: true }));
    expect(await page.evaluate(leaves)).toBe(false);

    // The page checks the hops itself, and leaves the length of a name to the simulator.
    await page.getByLabel(/^Switch hops of/).fill('1.5');
    await button(page, 'Apply').click();
    await expect(page.getByRole('alert')).toHaveText(/^Switch hops of .*: 1.5 is not a whole number$/);
    await button(page, 'Leave it empty').click();
    await subscribers.fill('x'.repeat(500));
    await button(page, 'Apply').click();
    await expect(page.getByRole('alert')).toHaveText(/^Subscribers of .*: is longer than/);
    await subscribers.fill('B');
    await button(page, 'Apply').click();
    await expect(page.getByRole('dialog')).toHaveCount(0);
    await expect(page.locator('.verdict')).toContainText('2.5 ms deadline');
  });
});

test.describe(() => {
  const interventions = [{ kind: 'forge', as: 26, atS: 0.5 }];
  test.use({
    address: addressOfRun({ preset: 'bgpsec', scenario: { ...BGPSEC, interventions } }),
    viewport: { width: 1280, height: 800 },
  });

  test('an intervention that is in the way of a change can be removed from the error', async ({ page }) => {
    await button(page, 'All parameters ›').click();
    await type(page, 'ASes', '20');
    await expect(page.getByRole('alert')).toHaveText(
      'ASes: the forgery at 0.5 s would no longer be possible (the graph has no AS 26)',
    );
    await expect(button(page, 'Keep 30')).toBeVisible();
    await button(page, 'Remove that forgery').click();
    await expect(page.getByRole('heading', { name: '20 ASes' })).toBeVisible();
  });

  test('the speed list does not scroll the page', async ({ page }) => {
    await button(page, 'Routing').click();
    await page.locator('main').evaluate((main) => main.scrollTo(0, 0));
    const { x, y } = await page.getByLabel('Speed').boundingBox();
    await page.mouse.click(x + 10, y + 10);
    await expect(page.getByLabel('Speed')).toBeFocused();
    await page.keyboard.press('Escape');
    expect(await page.locator('main').evaluate((main) => main.scrollTop)).toBe(0);
  });
});

test.describe(() => {
  const scenario = {
    kind: 'adhoc',
    crypto: 'modelled',
    layout: 'line',
    hops: 3,
    durationS: 1,
    schemes: ['none'],
  };
  const link = { scenario };
  /** The line of nodes runs across the middle of the map, and starts 44 pixels from its left edge. */
  async function firstNode(page) {
    await page.locator('canvas').scrollIntoViewIfNeeded();
    const { x, y, height } = await page.locator('canvas').boundingBox();
    return { x: x + 44, y: y + height / 2 - 9 };
  }
  const pointAt = async (page, { x, y }) => {
    await page.mouse.move(x + 1, y);
    await page.mouse.move(x, y);
    return page.locator('canvas').evaluate(({ style }) => style.cursor);
  };

  test.describe(() => {
    test.use({ address: addressOfRun(link), viewport: { width: 390, height: 844 }, hasTouch: true });

    test('a finger drags a node upward', async ({ page, context }) => {
      const { x, y } = await firstNode(page);
      await expect.poll(() => pointAt(page, { x, y })).toBe('grab');
      const session = await context.newCDPSession(page);
      const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
      await touch('touchStart', { x, y });
      for (const rise of [20, 40, 60]) await touch('touchMove', { x, y: y - rise });
      await touch('touchEnd');
      await expect(button(page, 'Undo the intervention')).toBeVisible();
    });
  });

  test.describe(() => {
    test.use({ address: addressOfRun({ ...link, hidden: ['actions'] }) });

    test('the scene takes no intervention while a link hides them', async ({ page }) => {
      const { x, y } = await firstNode(page);
      await page.mouse.click(x, y);
      await button(page, 'Show the hidden controls').click();
      await expect.poll(() => pointAt(page, { x, y })).toBe('grab');
      await expect(page.getByRole('button', { name: /^Undo/ })).toHaveCount(0);
    });

    test('Data rate lists only the rates of the chosen radio', async ({ page }) => {
      await button(page, 'All parameters ›').click();
      await page.getByLabel('Radio', { exact: true }).selectOption('802.11b');
      await expect(page.getByLabel('Data rate').getByRole('option')).toHaveText(
        [1, 2, 5.5, 11].map((rate) => `${rate} Mbit/s`),
      );
    });
  });
});
