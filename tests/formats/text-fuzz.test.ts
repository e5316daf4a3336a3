import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../sim/base/input-error.ts';
import { openFile } from '../../sim/formats/open-file.ts';
import { prepare } from '../../sim/scenarios/prepare.ts';
import { STATION } from './scl-builders.ts';
import { cases } from '../cases.ts';

const RUNS = cases(300);
const ODD = [
  '',
  '0',
  '-1',
  '1e999',
  '1,5',
  '9999999',
  '__proto__',
  'constructor',
  'Ü€',
  '"',
  '<',
  ';',
  '\n',
  'av',
  'Struct',
  '(1)',
];

/** Words change places or turn odd. Changing single bytes would mostly break the XML before it is read. */
function mutantsOf(text) {
  const parts = text.split(/([\w.-]+)/);
  const words = parts.filter((_, i) => i % 2);
  const edit = fc.tuple(
    fc.nat(words.length - 1),
    fc.oneof(fc.constantFrom(...ODD), fc.constantFrom(...words)),
  );
  return fc
    .noBias(fc.array(edit, { minLength: 1, maxLength: 2 }))
    .map((edits) => edits.reduce((all, [at, word]) => all.with(2 * at + 1, word), parts).join(''));
}

test.each([
  ['SCL', STATION],
  ['table of messages', 'time;source;size;payload\n0,5;A;2;cafe\n0,75;B;100;\n00:00:01;A;1;ff\n2;B;7;'],
  ['table of positions', 'id,x,y,time\na,0,0.5,0\nb,10,-3,0\na,20,5,2.5\nb,1,1,3\nc,7,7,1'],
])('a mutated %s is refused, or sets up a run whose numbers are finite', async (_, text) => {
  let accepted = 0;
  const property = fc.asyncProperty(mutantsOf(text), async (mutant) => {
    let setup;
    try {
      const file = await openFile(new File([mutant], 'mutant'));
      ({ setup } = await prepare({ file }, { schemes: ['none'] }));
    } catch (error) {
      if (error instanceof InputError) return;
      throw error;
    }
    accepted++;
    expect(setup.endNs).toSatisfy(Number.isSafeInteger);
    for (const { maxPayloadBytes } of setup.plan.streams)
      expect(maxPayloadBytes).toSatisfy(Number.isSafeInteger);
  });
  await fc.assert(property, { seed: 61850, numRuns: RUNS });
  expect(accepted).toBeGreaterThan(RUNS / 20);
  expect(accepted).toBeLessThan(RUNS - RUNS / 20);
});
