import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { findChromium } from '../../cli/chromium.ts';
import { InputError } from '../../sim/base/input-error.ts';
import { scratch } from './scratch.ts';

function machine(...programs) {
  const root = scratch(Object.fromEntries(programs.map((program) => [program, ''])));
  return { root, PATH: [join(root, 'a'), join(root, 'b')].join(delimiter) };
}

test('Chromium is preferred to Chrome, and Chrome to Edge, wherever they are on the PATH', () => {
  const programs = ['b/chromium', 'b/google-chrome', 'a/microsoft-edge'];
  programs.forEach((best, i) => {
    const { root, PATH } = machine(...programs.slice(i));
    expect(findChromium({ PATH }, 'linux')).toBe(join(root, best));
  });
});

test('a folder named like a browser is no browser', () => {
  expect(findChromium({ PATH: machine('a/chromium/file').PATH }, 'linux')).toBeUndefined();
});

test('CHROMIUM wins, as a path or as a command', () => {
  const { root, PATH } = machine('a/chromium', 'b/mine');
  expect(findChromium({ PATH, CHROMIUM: join(root, 'b/mine') }, 'linux')).toBe(join(root, 'b/mine'));
  expect(findChromium({ PATH, CHROMIUM: 'mine' }, 'linux')).toBe(join(root, 'b/mine'));
});

test('a wrong CHROMIUM is reported, not passed over', () => {
  expect(() => findChromium({ PATH: machine('a/chromium').PATH, CHROMIUM: 'mine' }, 'linux')).toThrow(
    new InputError('CHROMIUM: "mine" is not a program that can be run'),
  );
});

test.each([
  ['win32', 'PROGRAMFILES(X86)', 'Microsoft/Edge/Application/msedge.exe'],
  ['win32', 'LOCALAPPDATA', 'Google/Chrome/Application/chrome.exe'],
  ['darwin', 'HOME', 'Applications/Chromium.app/Contents/MacOS/Chromium'],
])('on %s a browser is found under %s', (platform, variable, program) => {
  const { root } = machine(program);
  expect(findChromium({ [variable]: root }, platform)).toBe(join(root, program));
});
