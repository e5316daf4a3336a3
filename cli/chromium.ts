// Finds and starts a browser that Playwright can control.
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import type { Browser } from 'playwright-core';
import { InputError } from '../sim/base/input-error.ts';

/** In order of preference: Chromium, Chrome, Edge. */
const COMMANDS = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
  'microsoft-edge-stable',
];
const MAC_APPS = ['Chromium', 'Google Chrome', 'Microsoft Edge'];
const WINDOWS_PROGRAMS = [
  'Chromium/Application/chrome.exe',
  'Google/Chrome/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function within(folders: (string | undefined)[], names: string[]): string[] {
  return names.flatMap((name) => folders.flatMap((folder) => (folder ? [join(folder, name)] : [])));
}

function onPath(env: NodeJS.ProcessEnv, names: string[]): string[] {
  return within(env.PATH?.split(delimiter) ?? [], names);
}

function installLocations(env: NodeJS.ProcessEnv, platform: NodeJS.Platform): string[] {
  if (platform === 'win32') {
    return within([env.LOCALAPPDATA, env.PROGRAMFILES, env['PROGRAMFILES(X86)']], WINDOWS_PROGRAMS);
  }
  if (platform !== 'darwin') return [];
  const programs = MAC_APPS.map((app) => `Applications/${app}.app/Contents/MacOS/${app}`);
  return within([env.HOME, '/'], programs);
}

/** Returns the program that `CHROMIUM` names by path or as a command, or else an installed Chromium, Chrome or Edge. */
export function findChromium(env = process.env, platform = process.platform): string | undefined {
  const chosen = env.CHROMIUM;
  if (!chosen) return [...installLocations(env, platform), ...onPath(env, COMMANDS)].find(isProgram);
  const found = [resolve(chosen), ...onPath(env, [chosen, `${chosen}.exe`])].find(isProgram);
  if (!found) throw new InputError(`CHROMIUM: "${chosen}" is not a program that can be run`);
  return found;
}

/** `neededBy` is the command or option that needs the browser, and is named if none is found. */
export async function launchChromium(
  neededBy: string,
  args: string[] = [],
  env = process.env,
): Promise<Browser> {
  // Playwright is imported only here, because it would slow the start of every other command.
  const { chromium } = await import('playwright-core');
  const executablePath = findChromium() ?? [chromium.executablePath()].find(isProgram);
  if (executablePath === undefined) {
    throw new InputError(
      `${neededBy}: no browser was found; install Chromium, Chrome or Edge, or set CHROMIUM to one`,
    );
  }
  return chromium.launch({ executablePath, args, env });
}
