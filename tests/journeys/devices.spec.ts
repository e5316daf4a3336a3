import { expect } from '@playwright/test';
import { OPENSSL } from '../formats/benchmark-builders.ts';
import { addressOfRun, button, drop, headline, QUICK, test } from './lab.ts';

test.use({ comparesDevices: true, address: addressOfRun({ scenario: { ...QUICK, schemes: ['ecdsa'] } }) });

test('benchmark output becomes the device, and the strip compares it with others', async ({ page }) => {
  const strip = page.getByRole('group', { name: 'Winner by device' });
  const on = (name) => strip.getByRole('button', { name });
  await expect(headline(page)).toContainText('ECDSA misses');
  await expect(on('LoMoS paper’s board')).toHaveAttribute('aria-current', 'true');
  await expect(on('Cortex-M4')).toContainText('No scheme wins');
  await expect(on('Apple M3')).toContainText(/ECDSA \d/);

  await button(page, 'Use your own device').click();
  await expect(page.getByRole('dialog')).toContainText('openssl speed -seconds 1');
  const field = page.getByLabel('Paste its output');
  await field.fill('version: 3.0.19\nsha256 64000.00k 512000.00k');
  await button(page, 'Run on this device').click();
  await expect(page.getByRole('alert')).toContainText('-multi');
  await field.fill(OPENSSL);
  await button(page, 'Run on this device').click();
  await expect(headline(page)).toContainText('ECDSA meets');
  await page.getByRole('button', { name: /^Prices/ }).click();
  await expect(page.getByRole('row', { name: /^ecdsa.verify/ }).first()).toContainText(
    /40 µsmeasuredOpenSSL 3.0.19/,
  );
  await button(page, 'Close').click();

  await on('Cortex-M7').click();
  await expect(headline(page)).toContainText('ECDSA misses');
  await on('my-device.txt').click();
  await expect(headline(page)).toContainText('ECDSA meets');
  await drop(page, { 'slow.txt': OPENSSL.replace('25000.0', '250.0') });
  await expect(headline(page)).toContainText('ECDSA misses');
  await expect(on('slow.txt')).toContainText('No scheme wins');
});
