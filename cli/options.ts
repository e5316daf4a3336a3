import { InvalidArgumentError, Option } from 'commander';
import { readValue } from '../sim/formats/document/document.ts';

export function numeric(text: string): number {
  if (text.trim() === '' || Number.isNaN(Number(text))) throw new InvalidArgumentError('It is not a number.');
  return Number(text);
}

export const jsonOption = () => new Option('--json', 'print one JSON document');

export const commaList = (text: string): string[] => text.split(',').map((item) => item.trim());

export const schemesOption = (description = 'the schemes to race') =>
  new Option('--schemes <a,b>', description).argParser(commaList);

/** Collects the values of an option that may be repeated. */
export const repeated = (value: string, earlier: string[] | undefined): string[] => [
  ...(earlier ?? []),
  value,
];

export const seedOption = () =>
  new Option('--seed <n>', 'decides every random choice and every key').argParser(numeric);

export const setOption = (description: string) =>
  new Option('--set <key=value>', `${description}; may be repeated`).argParser(
    (text, earlier: Record<string, unknown> | undefined) => {
      const [, key, value] = /^\s*([^=]+?)\s*=(.+)$/s.exec(text) ?? [];
      if (key === undefined) throw new InvalidArgumentError('Write it as key=value.');
      return { ...earlier, [key]: readValue(`--set ${key}`, value!) };
    },
  );
