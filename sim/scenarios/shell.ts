// Writes a scenario as a command for a POSIX shell.
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { least } from 'd3-array';
import { printableJson, UNPRINTABLE } from '../base/plain-text.ts';
import { resetsBy, type ScenarioInput } from './changes.ts';
import { PRESETS } from './presets.ts';

/** A longer line would be broken by the printer, and could not be copied from the page. */
const LINE_CHARACTERS = 88;
/** These do not survive being shown and copied. A browser copies a no-break space as a plain one. */
const INVISIBLE = new RegExp(`(?![ \\n])(?:${UNPRINTABLE.source}|[\\p{Zs}\\p{Cf}])`, 'gu');

export const quoted = (word: string): string =>
  /^[\w.,:=/+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** A quoted word that holds only visible characters. The shell's printf makes the others. */
export const visiblyQuoted = (word: string): string =>
  quoted(word).replace(INVISIBLE, (character) => {
    const octal = Array.from(utf8ToBytes(character), (byte) => `\\${byte.toString(8).padStart(3, '0')}`);
    return `'"$(printf '${octal.join('')}')"'`;
  });

/** The command reads values as YAML, of which JSON is a part. */
export const yamlValue = (value: unknown): string =>
  typeof value === 'string' && /^(?!(true|false|null)$)[a-z][\w.-]*$/i.test(value)
    ? value
    : printableJson(value);

export const setFlags = (set: ScenarioInput): string[] =>
  Object.entries(set).flatMap(([key, value]) => ['--set', `${key}=${yamlValue(value)}`]);

/** The nearest preset and the flags that change it. Undefined if there is none, since `--set` cannot remove a key. */
export function presetWords(scenario: ScenarioInput): string[] | undefined {
  const entries = Object.entries(scenario).filter(([, value]) => value !== undefined);
  const starts = PRESETS.filter(
    ({ scenario: own }) =>
      own.kind === scenario.kind && Object.keys(own).every((key) => scenario[key] !== undefined),
  ).map(({ id, scenario: own }) => {
    const differing = entries.filter(([key, value]) => JSON.stringify(own[key]) !== JSON.stringify(value));
    // Setting one key may send another back to its default, so that one is set too.
    const reset = resetsBy(scenario, Object.fromEntries(differing));
    return { id, changes: entries.filter((entry) => differing.includes(entry) || entry[0] in reset) };
  });
  const start = least(starts, ({ changes }) => changes.length);
  return start && [start.id, ...setFlags(Object.fromEntries(start.changes))];
}

function inLines(pieces: string[]): string[] {
  const lines: string[] = [];
  for (const piece of pieces) {
    const last = lines.at(-1);
    if (last && last.length + piece.length < LINE_CHARACTERS) lines[lines.length - 1] = `${last} ${piece}`;
    else lines.push(piece);
  }
  return lines;
}

/** Joins each value to the flag before it, so that no line ends between them. */
const withTheirFlags = (words: string[]) =>
  words
    .join('\0')
    .replace(/(?<=(?:^|\0)--\w+)\0/g, ' ')
    .split('\0');

export const runCommand = (words: string[]): string =>
  inLines(['npx sigscope run', ...withTheirFlags(words.map(visiblyQuoted))]).join(' \\\n  ');

/** A scenario that no preset leads to is first written to the file `name`. */
export function scenarioCommand(scenario: ScenarioInput, name: string): string {
  const words = presetWords(scenario);
  if (words) return runCommand(words);
  const json = printableJson({ version: 1, ...scenario }, 1).split(/\n */);
  return `printf '%s\\n' \\\n${visiblyQuoted(inLines(json).join('\n'))} \\\n  > ${name} && ${runCommand([name])}`;
}
