import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { KeyError } from './input-error.ts';

const shown = (value: unknown): string => {
  if (Array.isArray(value)) return 'a list';
  if (value === null) return 'an empty value';
  if (typeof value === 'object') return 'a group of keys';
  if (typeof value !== 'string') return typeof value === 'number' ? String(value) : JSON.stringify(value);
  return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
};

/** Ends a message about an unknown name, by suggesting the closest known name or else listing them all. */
export function hint(name: string, known: readonly string[]): string {
  if (known.length === 0) return 'there are none to set here';
  const lower = name.slice(0, 60).toLowerCase();
  const candidates = known.map((candidate) => candidate.toLowerCase());
  const meant = candidates.find((one) => lower.length > 3 && one.startsWith(lower));
  const nearest = meant ?? closest(lower, candidates);
  return meant !== undefined || distance(lower, nearest) <= Math.max(1, lower.length / 3)
    ? `did you mean ${known[candidates.indexOf(nearest)]!}?`
    : `choose from ${known.join(', ')}`;
}

/** Finds the entry with this id, or says which there are. */
export function byId<Entry extends { id: string }>(
  entries: readonly Entry[],
  id: string,
  what: string,
): Entry {
  const entry = entries.find((candidate) => candidate.id === id);
  if (entry) return entry;
  const ids = entries.map((candidate) => candidate.id);
  throw new KeyError([], `unknown ${what} ${shown(id)}; ${hint(id, ids)}`);
}

const EXPECTED: Partial<Record<string, string>> = {
  number: 'a number',
  int: 'a whole number',
  string: 'text',
  boolean: 'true or false',
  array: 'a list',
  object: 'keys with values',
  record: 'keys with values',
};

const explain: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === 'unrecognized_keys' && issue.inst instanceof z.ZodObject) {
    return `unknown parameter; ${hint(issue.keys[0]!, Object.keys(issue.inst.shape))}`;
  }
  if (issue.input === undefined) return 'is missing';
  switch (issue.code) {
    case 'invalid_type':
      return `expected ${EXPECTED[issue.expected] ?? issue.expected}, found ${shown(issue.input)}`;
    case 'invalid_value':
      return `${shown(issue.input)} is not one of ${issue.values.map(String).join(', ')}`;
    case 'too_small':
      if (issue.origin === 'string' && issue.input === '') return 'is empty';
      return issue.origin === 'array'
        ? `needs at least ${issue.minimum} in the list`
        : `${shown(issue.input)} is below the limit of ${issue.minimum}`;
    case 'too_big':
      if (issue.origin === 'string') return `is longer than the limit of ${issue.maximum} characters`;
      return issue.origin === 'array'
        ? `has more than the limit of ${issue.maximum} in the list`
        : `${shown(issue.input)} is above the limit of ${issue.maximum}`;
    default:
      return undefined;
  }
};

/** Parses `input`, or throws its first error. A misspelt key is reported before the missing key that it causes. */
export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input, { error: explain });
  if (parsed.success) return parsed.data;
  const { issues } = parsed.error;
  const version = issues.find((issue) => issue.path[0] === 'version');
  const issue = version ?? issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0]!;
  const path = issue.code === 'unrecognized_keys' ? [...issue.path, issue.keys[0]!] : issue.path;
  throw new KeyError(path, issue.message);
}

/** The `version` key of a stored format. A file without one is version 1, in this release and all later ones. */
export const formatVersion = z
  .literal(1, {
    error: ({ input }) =>
      input === '1'
        ? 'write the number 1 without quotes'
        : `this Sigscope reads version 1, not ${shown(input)}`,
  })
  .default(1);
