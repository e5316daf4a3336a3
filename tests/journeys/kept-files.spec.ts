import AxeBuilder from '@axe-core/playwright';
import { createHash } from 'node:crypto';
import { expect } from '@playwright/test';
import { unpack } from '../../web/platform/links/pack.ts';
import { frameOf, goosePdu, pcap } from '../formats/builders.ts';
import { STATION } from '../formats/scl-builders.ts';
import { addressOfRun, button, digestOf, drop, headline, QUICK, test, type } from './lab.ts';

test.use({ address: addressOfRun({ scenario: QUICK }) });

const captureOf = (messages) =>
  pcap(
    Array.from({ length: messages }, (_, sqNum) => ({
      ns: sqNum * 1e8,
      frame: frameOf(goosePdu({ gocbRef: 'Own', sqNum })),
    })),
  );
const [FIRST, SECOND] = [captureOf(3), captureOf(5)];

/** Its sources are hashes, which do not compress. */
const LARGE_DEVICE = {
  name: 'Well documented',
  prices: Array.from({ length: 300 }, (_, i) => ({
    op: 'ra.token',
    when: { modulusBits: 1024 + i },
    us: 900,
    source: createHash('sha512').update(String(i)).digest('hex'),
  })),
};

const reads = (page, messages) => expect(page.locator('.files-read')).toContainText(`Read ${messages} GOOSE`);
const addressHas = (page, link) => expect.poll(() => unpack(page.url().split('run=')[1])).toMatchObject(link);

/** Opens the first capture with a deadline of 7 ms, and returns the digest. */
async function editFirst(page) {
  await drop(page, { 'capture.pcap': FIRST });
  await reads(page, 3);
  await type(page, 'Deadline', '7');
  await addressHas(page, { scenario: { deadlineMs: 7 }, digest: expect.any(String) });
  return digestOf(page);
}

async function showsFirst(page, digest) {
  await reads(page, 3);
  await expect(headline(page)).toContainText('7 ms');
  expect(await digestOf(page)).toBe(digest);
  await expect(page.getByText('A newer model')).toHaveCount(0);
}

test('a capture and its edits survive a reload, another file of its name, and an unrelated file', async ({
  page,
}) => {
  const digest = await editFirst(page);
  await page.reload();
  await showsFirst(page, digest);

  await drop(page, { 'capture.pcap': SECOND });
  await reads(page, 5);
  await addressHas(page, { scenario: expect.not.objectContaining({ deadlineMs: 7 }) });
  await page.reload();
  await reads(page, 5);
  await page.goBack();
  await showsFirst(page, digest);

  await drop(page, { 'station.scd': STATION });
  await expect(
    page.getByText(/describes none of the capture’s streams.*your run of capture.pcap/),
  ).toBeVisible();
  await button(page, 'Undo').click();
  await showsFirst(page, digest);
});

test('a run whose file was removed keeps its settings and asks for the file', async ({ page }) => {
  const digest = await editFirst(page);
  await button(page, 'Kept files').click();
  expect((await new AxeBuilder({ page }).include('dialog').analyze()).violations).toEqual([]);
  await button(page, 'Remove capture.pcap').click();
  await expect(page.getByRole('dialog')).toContainText('No file is kept');
  const address = page.url();
  await page.reload();
  await expect(headline(page)).toHaveText('This run needs capture.pcap');
  await drop(page, { 'capture.pcap': SECOND });
  await expect(page.getByRole('alert')).toContainText('differs from what the run was made with');
  expect(page.url()).toBe(address);

  await button(page, 'Leave this run').click();
  await expect(page).not.toHaveURL(address);
  await page.goBack();
  await expect(headline(page)).toHaveText('This run needs capture.pcap');
  await drop(page, { 'renamed.pcap': FIRST });
  await showsFirst(page, digest);

  // A link of version 1 gives only the file's name.
  await page.goto(`./${addressOfRun({ scenario: { ...QUICK, capture: 'old.pcap', deadlineMs: 9 } })}`);
  await expect(headline(page)).toHaveText('This run needs old.pcap');
  await drop(page, { 'old.pcap': SECOND });
  await expect(headline(page)).toContainText('9 ms');
  await addressHas(page, { files: [{ name: 'old.pcap' }] });
});

test('full storage is reported, and the file lasts as long as the page', async ({ page, baseURL }) => {
  const session = await page.context().newCDPSession(page);
  await session.send('Storage.overrideQuotaForOrigin', { origin: new URL(baseURL).origin, quotaSize: 1 });
  await page.reload();
  const digest = await editFirst(page);
  await expect(page.getByRole('alert')).toContainText('storage is full, so capture.pcap is not kept');
  await button(page, 'BGPsec').click();
  await addressHas(page, { scenario: { kind: 'bgpsec' } });
  await page.goBack();
  await showsFirst(page, digest);
});

test('a reload keeps the theme, Present mode, and a scenario that is too large for a link', async ({
  page,
}) => {
  await drop(page, {
    'long.json': JSON.stringify({ ...QUICK, deadlineMs: 9, schemes: ['hmac'], device: LARGE_DEVICE }),
  });
  await addressHas(page, { scenarioFile: {}, digest: expect.any(String) });
  const digest = await digestOf(page);
  await button(page, 'Dark').click();
  await button(page, 'Present').click();
  await page.reload();
  expect(await digestOf(page)).toBe(digest);
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await expect(button(page, 'Present')).toHaveAttribute('aria-pressed', 'true');
});
