// Seeded damage to text and to JSON values, and the one rule for every reader: only an InputError comes out.
import fc from 'fast-check';
import { expect } from 'vitest';
import { InputError } from '../../sim/base/input-error.ts';

const MARKS = [
  ...'{}[],:|#&*!?-"\'%@=\t\r\n 019.e\\\0\ufeff',
  '- ',
  ': ',
  '---\n',
  '&a ',
  '*a',
  '<<: ',
  '!!set ',
  '1e999',
  '__proto__',
];

const ODD_VALUES = [
  ...[
    null,
    true,
    -1,
    0,
    1,
    2,
    3,
    0.5,
    64,
    2 ** 32,
    1e308,
    '',
    '0',
    '00',
    'ff',
    'x.yaml',
    'constructor',
    '__proto__',
  ],
  ...[
    [],
    [[]],
    [null],
    [{}],
    ['ra'],
    {},
    { id: 'ra' },
    { toString: 1 },
    JSON.parse('{"__proto__": {"a": 1}}'),
  ],
];

const index = fc.noBias(fc.nat(2 ** 30));
const edits = (edit) => fc.noBias(fc.array(edit, { minLength: 1, maxLength: 2 }));

export const textMutants = (text) =>
  edits(fc.tuple(index, fc.nat(2), fc.constantFrom('', ...MARKS))).map((all) =>
    all.reduce((now, [where, removed, mark]) => {
      const at = where % now.length;
      return now.slice(0, at) + mark + now.slice(at + removed);
    }, text),
  );

/** Every [holder, key] in a value. */
const placesIn = (holder) =>
  typeof holder === 'object' && holder !== null
    ? Object.keys(holder).flatMap((key) => [[holder, key], ...placesIn(holder[key])])
    : [];

/** A value that is close to `old`, and so often gets past the schema. */
function nudged(old, seed) {
  if (typeof old === 'number') return [old + 1, old - 1, 2 * old, Math.floor(old / 2)][seed % 4];
  if (Array.isArray(old)) return [old.slice(1), [...old, ...old], old.toReversed()][seed % 3];
  if (typeof old !== 'string' || !old) return undefined;
  const at = (seed >> 3) % old.length;
  const changed = old.slice(0, at) + (old[at] === '1' ? '2' : '1') + old.slice(at + 1);
  return (
    [old.slice(2), `${old}00`, `00${old}`, 'f'.repeat(old.length), '0'.repeat(old.length)][seed % 8] ??
    changed
  );
}

export const valueMutants = (original) =>
  edits(fc.tuple(index, index, fc.constantFrom('odd', 'nudge', 'nudge'))).map((all) => {
    const copy = structuredClone(original);
    for (const [where, seed, kind] of all) {
      const places = placesIn(copy);
      const [holder, key] = places[where % places.length];
      holder[key] = structuredClone(
        kind === 'odd' ? ODD_VALUES[seed % ODD_VALUES.length] : nudged(holder[key], seed),
      );
    }
    return JSON.parse(JSON.stringify(copy));
  });

/** Some mutants must be refused and some accepted, or the run has shown nothing. `check` sees the accepted. */
export async function fuzz(mutants, numRuns, read, check) {
  const seen = { refused: 0, accepted: 0 };
  await fc.assert(
    fc.asyncProperty(mutants, async (input) => {
      let result;
      try {
        result = await read(input);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        seen.refused++;
        return;
      }
      seen.accepted++;
      await check(result, input);
    }),
    // FUZZ_TIMES makes a longer search.
    { seed: 9, numRuns: numRuns * Number(process.env.FUZZ_TIMES ?? 1), endOnFailure: true },
  );
  expect(Math.min(seen.refused, seen.accepted)).toBeGreaterThan(0);
}
