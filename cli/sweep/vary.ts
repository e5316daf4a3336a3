// `--vary`: key=a,b,c, or key=from..to[:steps][:log], or one+other=a:x,b:y.
import { InvalidArgumentError, Option } from 'commander';
import { readValue } from '../../sim/formats/document/document.ts';
import type { AxisValue, WrittenAxis } from '../../sim/features/sweep/axis.ts';

const NUMBER = String.raw`-?\d*\.?\d+(?:e[+-]?\d+)?`;
const RANGE = new RegExp(String.raw`^(${NUMBER})\.\.(${NUMBER})(?::(\d+))?(:log)?$`, 'i');

function axisOf(text: string): WrittenAxis {
  const [, names, given] = /^\s*([^=]+?)\s*=\s*(.*\S)\s*$/s.exec(text) ?? [];
  if (names === undefined || given === undefined)
    throw new InvalidArgumentError('Write it as key=a,b,c or key=from..to:steps.');
  const keys = names.split(/(?<=\w)\+(?=\w)/);
  const key = keys[0]!;
  const read = (yaml: string) => readValue(`--vary ${names}`, yaml);
  const [, from, to, steps, log] = RANGE.exec(given) ?? [];
  if (from !== undefined) {
    if (keys.length > 1) throw new InvalidArgumentError('Keys that move together need a list of values.');
    const count = steps === undefined ? undefined : Number(steps);
    return {
      key,
      range: { from: Number(from), to: Number(to), steps: count, scale: log ? 'log' : 'linear' },
    };
  }
  const values = read(`[${given}]`) as AxisValue[];
  if (keys.length === 1) return { key, values };

  const tuples = values.map((value) => String(value).split(':').map(read));
  if (tuples.some(({ length }) => length !== 1 && length !== keys.length))
    throw new InvalidArgumentError(`Give one value for all the keys, or ${keys.length} joined by colons.`);
  const set = Object.fromEntries(keys.map((one, i) => [one, tuples.map((tuple) => tuple[i] ?? tuple[0])]));
  return { key, values: set[key] as AxisValue[], set };
}

export const varyOption = (examples = 'deadlineMs=1,2,4 or ra.poolTokens=16..4096:9:log') =>
  new Option('--vary <key=values>', `an axis, such as ${examples}; may be repeated`).argParser(
    (text, earlier: WrittenAxis[] | undefined) => [...(earlier ?? []), axisOf(text)],
  );
