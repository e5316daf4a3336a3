import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changed } from '../../sim/features/inside/changes.ts';
import { arrivalText, editParams } from '../../web/views/inside/arrival.ts';
import { cases } from '../cases.ts';
import { readAddress } from './support.ts';

const messages = ['TRIP', 'größe €', 'JOIN'].map((text) => utf8ToBytes(text));
const sent = { messages, authenticator: new Uint8Array(2) };
const BITS = 8 * concatBytes(...messages).length;

const changesOf = (params) => readAddress('any', params).changes;

test('a byte that is no letter is spelled out', () => {
  const shown = (flip, hop) => arrivalText(messages, changesOf({ flip }), hop, false);
  expect([shown('m0', 0), shown('m0', 1), shown(`m${BITS - 31}`, 2)]).toEqual([
    '⟨d4⟩RIP',
    'größe €',
    '⟨0a⟩OIN',
  ]);
});

test('typing around a message keeps every flipped bit, in that message and in the others', () => {
  const bits = fc.array(fc.nat(BITS - 1), { maxLength: 8 });
  const letters = fc.constantFrom('', 'x', 'é!');
  fc.assert(
    fc.property(bits, fc.nat(2), letters, letters, (flipped, hop, start, end) => {
      const changes = changesOf({ flip: [...flipped.map((bit) => `m${bit}`), 'a3'].join() });
      const before = changed(sent, changes);
      const typed = start + arrivalText(messages, changes, hop, false) + end;
      const after = changesOf(editParams(messages, changes, hop, false, typed));
      const edited = concatBytes(utf8ToBytes(start), before.messages[hop], utf8ToBytes(end));
      expect(changed(sent, after)).toEqual({ ...before, messages: before.messages.with(hop, edited) });
      expect(arrivalText(messages, after, hop, false)).toBe(typed);
    }),
    { seed: 1, numRuns: cases(1000) },
  );
});
