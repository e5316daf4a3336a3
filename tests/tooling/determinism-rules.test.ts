import { fileURLToPath } from 'node:url';
import { ESLint } from 'eslint';
import ts from 'typescript-eslint';
import { expect, test } from 'vitest';

// The snippets are not on disk, so the compiler cannot give their types.
const eslint = new ESLint({
  cwd: fileURLToPath(new URL('../..', import.meta.url)),
  overrideConfig: ts.configs.disableTypeChecked,
});

async function faults(expression, filePath) {
  const [{ messages }] = await eslint.lintText(`export const value = ${expression};`, { filePath });
  return messages.map(({ message }) => message);
}

test.each([
  ['Math.random()', 'pure function'],
  ['Date.now()', 'pure function'],
  ['new Date()', 'pure function'],
  ['performance.now()', 'pure function'],
  ['Math.log(3)', 'differs between JavaScript engines'],
  ['Math.sin(3)', 'differs between JavaScript engines'],
  ['10 ** 0.3', 'differs between JavaScript engines'],
  ['document.title', 'no DOM and no Node API'],
  ['Buffer.alloc(1)', 'no DOM and no Node API'],
  ['globalThis.process', 'no DOM and no Node API'],
])('%s is refused in sim/ and allowed outside it', async (expression, reason) => {
  expect(await faults(expression, 'sim/net/snippet.ts')).toEqual([expect.stringContaining(reason)]);
  expect(await faults(expression, 'cli/snippet.ts')).toEqual([]);
});

test('exact arithmetic and portable globals are allowed in sim/', async () => {
  const exact = '[Math.sqrt(3), 2 ** 31, 1.5 ** 2, 10n ** BigInt(3), new Date(0), new TextDecoder()]';
  expect(await faults(exact, 'sim/net/snippet.ts')).toEqual([]);
});
