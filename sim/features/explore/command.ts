// The line for a POSIX shell that runs a study again with `sigscope sweep`.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { presetWords, quoted, yamlValue } from '../../scenarios/shell.ts';
import type { WrittenAxis } from '../sweep/axis.ts';
import { QUESTIONS, type StudyInput } from './questions.ts';

const NAME_DIGITS = 6;

export const sameJson = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

function varied({ key, values, range }: WrittenAxis): string {
  if (!range) return `${key}=${values!.map(yamlValue).join()}`;
  const { from, to, steps, scale } = range;
  return `${key}=${[`${from}..${to}`, ...(steps ? [steps] : []), ...(scale === 'log' ? [scale] : [])].join(':')}`;
}

/** Undefined if flags cannot express the study, as when an axis moves several keys together. */
function flagsFor({ scenario, axes }: StudyInput): string[] | undefined {
  const question = QUESTIONS.find(({ plan }) => sameJson([plan.scenario, plan.axes], [scenario, axes]));
  if (question) return [question.id];
  const start = presetWords(scenario);
  if (!start || axes.some(({ set }) => set)) return undefined;
  return [...start, ...axes.flatMap((axis) => ['--vary', varied(axis)])];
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
