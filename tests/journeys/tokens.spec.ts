import { expect } from '@playwright/test';
import { workspace } from '../cli/command.ts';
import { breakGpu } from './faulty-gpu.ts';
import { addressOfRun, button, confirmedForReal, drop, QUICK, test } from './lab.ts';

const { json, write } = workspace();
const SCENARIO = JSON.stringify({
  kind: 'substation',
  durationS: 0.15,
  bays: 2,
  faultsPerS: 100,
  schemes: [{ id: 'ra', modulusBits: 1024 }],
});
const inNode = json('run', write('small.json', SCENARIO));

test.use({ address: addressOfRun({ scenario: QUICK }) });

const summary = (page) => page.getByRole('button', { name: /tokens from the/ });

async function openSupply(page) {
  await drop(page, { 'small.json': SCENARIO });
  await expect(page.locator(`[data-digest="${inNode.digest}"]`)).toBeVisible();
  await confirmedForReal(page);
  await summary(page).click();
}

/**
 * Repeats the run on a back end. Receivers reject a bad signature and a nonce that they have seen, so a confirmed
 * digest with nothing rejected means that the tokens were valid and distinct.
 */
async function tokensWith(page, backEnd) {
  const dialog = page.getByRole('dialog');
  await button(page, backEnd).click();
  await expect(dialog).toContainText('Running');
  await confirmedForReal(page);
  await expect(dialog).toContainText(inNode.wireDigest);
  expect(inNode.lanes[0].outcomes.rejected).toBe(0);
  const [, tokens, fromGpu] = (await dialog.getByRole('cell').allTextContents()).map(Number);
  expect(tokens).toBe(inNode.lanes[0].sent);
  return { tokens, fromGpu };
}

test('a run on GPU tokens has the wire digest of one on WebAssembly tokens', async ({ page }) => {
  await openSupply(page);
  const { tokens, fromGpu } = await tokensWith(page, 'GPU');
  expect(fromGpu).toBe(tokens);
  await expect(summary(page)).toContainText(`${tokens} of ${tokens} tokens from the`);
  expect((await tokensWith(page, 'WebAssembly')).fromGpu).toBe(0);
  await expect(summary(page)).not.toContainText('Fell back');
});

for (const [fault, notice, startsOnGpu] of [
  ['destroyed', 'The GPU device was lost', true],
  ['corrupted', 'The GPU gave a wrong result', true],
  ['removed', 'WebGPU is not available', false],
]) {
  test(`with the GPU ${fault}, signing carries on and the page says so`, async ({ page }) => {
    await openSupply(page);
    await breakGpu(page, fault);
    const { tokens, fromGpu } = await tokensWith(page, 'GPU');
    expect(fromGpu > 0).toBe(startsOnGpu);
    expect(fromGpu).toBeLessThan(tokens);
    await expect(page.getByRole('dialog')).toContainText(notice);
    await button(page, 'Close').click();
    await expect(summary(page)).toContainText('Fell back to WebAssembly');
  });
}

test('a browser without WebGPU gets no warning unless the GPU was chosen', async ({ page }) => {
  await openSupply(page);
  await tokensWith(page, 'WebAssembly');
  await breakGpu(page, 'removed');
  const { tokens } = await tokensWith(page, 'Auto');
  await button(page, 'Close').click();
  await expect(button(page, `${tokens} tokens from WebAssembly`)).toBeVisible();
});

test('without its signing workers, the real run makes the tokens itself', async ({ page }) => {
  await openSupply(page);
  await page
    .context()
    .route('**/assets/cpu-worker-*.js', async (route) =>
      route.fulfill({ response: await route.fetch(), body: 'throw new Error("broken")' }),
    );
  await tokensWith(page, 'WebAssembly');
});
