// Gives the tests a browser, installing one if the machine has none.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { chromium } from '@playwright/test';
import { findChromium } from '../cli/chromium.ts';

function find(): string | undefined {
  return findChromium() ?? [chromium.executablePath()].find((path) => existsSync(path));
}

function succeeds(command: string, ...args: string[]): boolean {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return spawnSync(command, args, { stdio: ['ignore', 2, 2], env }).status === 0;
}

/** Ubuntu's package of the same name only points to a snap. */
function offersDebianPackage(): boolean {
  const { stdout, status } = spawnSync('apt-cache', ['show', 'chromium'], { encoding: 'utf8' });
  return status === 0 && stdout.includes('Package: chromium\n');
}

function installFromDebian(): boolean {
  if (process.getuid?.() !== 0 || !succeeds('apt-get', 'update') || !offersDebianPackage()) return false;
  console.error("Installing Debian's chromium package…");
  return succeeds('apt-get', 'install', '--yes', '--no-install-recommends', 'chromium');
}

function installFromPlaywright(): void {
  console.error("Installing Playwright's Chromium…");
  const playwright = createRequire(import.meta.url).resolve('@playwright/test/cli');
  succeeds(process.execPath, playwright, 'install', '--no-shell', 'chromium');
}

function ensureChromium(): string {
  const present = find();
  if (present) return present;
  console.error('No Chromium, Chrome or Edge was found, and CHROMIUM is not set.');
  if (!installFromDebian()) installFromPlaywright();
  const installed = find();
  if (installed) return installed;
  throw new Error('No browser could be installed. Install Chromium, Chrome or Edge, or set CHROMIUM to one.');
}

/** Chromium loads its address bar's two pop-ups for every new window, at more cost than our page. */
const WITHOUT_POPUPS = '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup';

export const launchOptions = (...args: string[]) => ({
  executablePath: ensureChromium(),
  args: [WITHOUT_POPUPS, ...args],
});
