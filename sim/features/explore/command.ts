// The line for a POSIX shell that runs a study again with `sigscope sweep`.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { least } from 'd3-array';
import { PRESETS } from '../../scenarios/presets.ts';
import type { WrittenAxis } from '../sweep/axis.ts';
import { QUESTIONS, type StudyInput } from './questions.ts';

const NAME_DIGITS = 6;

/** Quotes a word for a POSIX shell. */
export const quoted = (word: string): string =>
  /^[\w.,:=/+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** The command reads values as YAML, of which JSON is a part. */
const yaml = (value: unknown) =>
  typeof value === 'string' && /^(?!(true|false|null)$)[a-z][\w.-]*$/i.test(value)
    ? value
    : JSON.stringify(value);

export const sameJson = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

function varied({ key, values, range }: WrittenAxis): string {
  if (!range) return `${key}=${values!.map(yaml).join()}`;
  const { from, to, steps, scale } = range;
  return `${key}=${[`${from}..${to}`, ...(steps ? [steps] : []), ...(scale === 'log' ? [scale] : [])].join(':')}`;
}

/**
 * Undefined if flags cannot express the study: `--set` cannot remove a preset's key, and `--vary` cannot move
 * keys together.
 */
function flagsFor({ scenario, axes }: StudyInput): string[] | undefined {
  const question = QUESTIONS.find(({ plan }) => sameJson([plan.scenario, plan.axes], [scenario, axes]));
  if (question) return [question.id];
  const entries = Object.entries(scenario).filter(([, value]) => value !== undefined);
  const starts = PRESETS.filter(
    (preset) =>
      preset.scenario.kind === scenario.kind &&
      Object.keys(preset.scenario).every((key) => scenario[key] !== undefined),
  ).map(({ id, scenario: own }) => ({
    id,
    changes: entries.filter(([key, value]) => !sameJson(own[key], value)),
  }));
  const start = least(starts, ({ changes }) => changes.length);
  // Setting the radio would send the preset's data rate back to its default.
  if (!start || axes.some(({ set }) => set) || start.changes.some(([key]) => key === 'standard'))
    return undefined;
  return [
    start.id,
    ...start.changes.flatMap(([key, value]) => ['--set', `${key}=${yaml(value)}`]),
    ...axes.flatMap((axis) => ['--vary', varied(axis)]),
  ];
}

/** A folder holds the results of one study only, so its name ends in a hash of the study. */
export function commandFor(plan: StudyInput): string {
  const study = JSON.stringify({ version: 1, ...plan });
  const folder = `results-${bytesToHex(sha256(utf8ToBytes(study))).slice(0, NAME_DIGITS)}`;
  const studyFile = `${folder}.study.json`;
  const flags = flagsFor(plan);
  const words = [...(flags ?? [studyFile]), '--seeds', String(plan.seeds), '--out', folder];
  const sweep = `npx sigscope sweep ${words.map(quoted).join(' ')}`;
  return flags ? sweep : `printf '%s\\n' ${quoted(study)} > ${studyFile} && ${sweep}`;
}
