// Each walk-through computes its own intermediate values. They must arrive at the core's signature and verdict.
import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { toBigInt } from '../../shaders/integers.ts';
import { SCHEMES } from '../../sim/auth/registry.ts';
import { openSubject } from '../../sim/features/inside/look.ts';
import { CORE, CORE_KERNELS } from '../../sim/features/inside/montgomery.ts';
import { tourOf } from '../../sim/features/inside/steps/tour.ts';
import { loadCore } from '../../wasm/index.ts';
import { readAddress } from './support.ts';

const core = await loadCore();

/** Looks at a topic as the address's parameters ask. */
async function open(topic, fixed = {}) {
  const look = await openSubject(core, readAddress(topic, fixed).subject);
  return (params = {}) => look(readAddress(topic, params).changes);
}

const spread = (from, to, count) =>
  Array.from({ length: count }, (_, i) => from + Math.floor((i * (to - from - 1)) / (count - 1)));

/** The flips that leave all these bits of an authenticator set. */
const setting = (bytes, bits) =>
  bits
    .filter((bit) => !(bytes[bit >> 3] & (0x80 >> (bit % 8))))
    .map((bit) => `a${bit}`)
    .join();

/** The checks that these flips fail, once the walk and the verifier have agreed on each. */
function agreedChecks(look, letter, bits) {
  const checks = bits.map((bit) => {
    const { walk, verdict } = look({ flip: `${letter}${bit}` });
    expect(walk.check, `${letter}${bit}`).toBe(verdict);
    return verdict;
  });
  return [...new Set(checks)].sort();
}

describe('RA', async () => {
  const look = await open('ra');

  test('the token times the selected entries is the signature that the core made', () => {
    const { walk, sent, verdict } = look();
    const lit = Object.values(walk.signing.tables).map(({ rows }) => rows.find(({ used }) => used).number);
    expect(lit).toEqual(walk.signing.factors.map(({ number }) => number));
    expect(concatBytes(walk.signing.nonce, walk.signing.factors.at(-1).product)).toEqual(
      sent.authenticator.slice(6),
    );
    expect([walk.check, verdict]).toEqual(['ok', 'ok']);
  });

  test('a neighbouring row is the entry that another message uses', async () => {
    const other = (await open('ra', { signed: 'TRIQ' }))().walk.signing.factors.at(-1);
    expect(look().walk.signing.tables[8].rows.find(({ value }) => value === other.value).number).toEqual(
      other.number,
    );
  });

  test('the walk fails the check that the verifier fails', () => {
    expect(agreedChecks(look, 'm', spread(0, 32, 8))).toEqual(['equation']);
    expect(agreedChecks(look, 'a', [...spread(8, 278 * 8, 20), 176, 177, 178, 179])).toContain('equation');
    const large = look({ flip: setting(look().sent.authenticator, spread(176, 192, 16)) });
    expect([large.walk.check, large.verdict]).toEqual(['range', 'range']);
    const long = look({ edit: 'TRIPS' });
    expect([long.walk.check, long.verdict]).toEqual(['length', 'length']);
  });

  test('a message longer than a digest is signed by its digest', async () => {
    const signed = 'a message so long that its digest is signed';
    const long = await open('ra', { signed });
    const { walk, sent } = long();
    const values = walk.signing.factors.filter(({ kind }) => kind === 'field').map(({ value }) => value);
    expect(Uint8Array.from(values)).toEqual(core.hash.sha256(utf8ToBytes(signed)));
    expect(walk.signing.factors.at(-1).product).toEqual(sent.authenticator.slice(-256));
    expect(agreedChecks(long, 'm', [0, 100])).toEqual(['equation']);
    expect(agreedChecks(long, 'a', [47, '0,a1,a2,a3'])).toEqual(['equation', 'range']);
  });

  test('toy numbers check by hand', async () => {
    const toy = await open('ra', { toy: '1' });
    const { walk, sent, verdict } = toy();
    const [entries, hashes] = [walk.signing.factors, walk.checking.hashes].map((list) =>
      list.map(({ number }) => number[0]),
    );
    expect(entries.map((entry) => entry ** 3 % 187)).toEqual(hashes);
    expect(entries.reduce((a, b) => (a * b) % 187)).toBe(sent.authenticator.at(-1));
    expect([verdict, toy({ edit: 'TRAP' }).verdict]).toEqual(['ok', 'equation']);
  });

  test('a long toy working counts the lines that it leaves out, and ends at the signature', async () => {
    const toy = (await open('ra', { toy: '1', signed: 'TRIPPING' }))();
    const steps = tourOf(toy);
    for (const [id, end] of [
      ['product', toy.sent.authenticator.at(-1)],
      ['hashes', toy.walk.checking.power[0]],
    ]) {
      const { values } = steps.find((step) => step.id === id);
      // The time and eight letters take nine multiplications.
      expect([values.length, values[4]]).toEqual([6, ['…', '4 more']]);
      expect(values[5][1]).toMatch(new RegExp(`≡ ${end}$`));
    }
  });
});

describe('LoMoS', () => {
  test.each(['T', 'a message so long that its digest is signed'])(
    '"%s" climbs to the core’s root',
    async (signed) => {
      const look = await open('lomos', { signed });
      const { walk, verdict, sent } = look();
      expect(walk.checking.signs).toBe(signed.length >= 32 ? 'digest' : 'bits');
      expect(walk.checking.levels.at(-1)).toEqual([{ index: 0, value: walk.signing.root, sibling: false }]);
      expect(verdict).toBe('ok');
      expect(agreedChecks(look, 'm', spread(0, 8, 4))).toEqual(['root']);
      expect(agreedChecks(look, 'a', spread(80, 8 * sent.authenticator.length, 8))).toEqual(['root']);
      expect(agreedChecks(look, 'a', [48, ...spread(72, 80, 8)])).toEqual(
        expect.arrayContaining(['length', 'range']),
      );
    },
  );

  test.each([
    ['a47', 'root', 'names tree 1, but was made in tree 0, so the receiver compares with the root of tree 1'],
    ['a24', 'waiting', 'names tree 8,388,608, but was made in tree 0.'],
    ['a77', 'root', 'starts at leaf 13, but it was made from leaf 9.'],
    ['a78', 'length', 'starts at leaf 11, but it was made from leaf 9.'],
    ['a16', 'length', 'names a form that does not exist'],
  ])('the verdict says what the flip %s has done to the header', async (flip, verdict, words) => {
    const seen = (await open('lomos'))({ flip });
    const { text, holds } = tourOf(seen).at(-1);
    expect([seen.verdict, holds.at(-1)]).toEqual([verdict, false]);
    expect(text).toContain(words);
  });
});

describe('the lazy aggregate', async () => {
  const look = await open('lazy-aggregate');

  test('the hops give the core’s aggregate, and verifying undoes them in reverse order', () => {
    const { walk, sent, verdict } = look();
    const { x, h } = walk.signing.at(-1).after;
    const bits = walk.signing.reduce((byte, { b }, hop) => byte | (b << (7 - hop)), 0);
    expect(concatBytes(x, h, ...walk.signing.map(({ r }) => r), Uint8Array.of(bits))).toEqual(
      sent.authenticator,
    );
    expect(Object.values(walk.checking)).toEqual(walk.signing);
    expect([walk.check, verdict]).toEqual(['ok', 'ok']);
  });

  test('the walk fails the check that the verifier fails', () => {
    const bits = 8 * look().sent.authenticator.length;
    expect(agreedChecks(look, 'a', spread(0, bits, 40))).toEqual(['equation', 'padding', 'top-bit']);
    const large = look({ flip: setting(look().sent.authenticator, [...spread(1, 17, 16), bits - 5]) });
    expect([large.walk.check, large.verdict]).toEqual(['range', 'range']);
    expect(agreedChecks(look, 'm', [0])).toEqual(['equation']);
    expect(look({ edit3: 'elsewhere' }).received.messages[2]).toEqual(utf8ToBytes('elsewhere'));
  });
});

describe('Montgomery multiplication and the CRT', async () => {
  const { walk, sent } = (await open('montgomery'))();
  const [{ prime, residue, exponent }] = walk.halves;
  const valueOf = (limbs, bits) => limbs.reduceRight((sum, limb) => (sum << BigInt(bits)) + BigInt(limb), 0n);

  test('the halves join to the core’s signature', () => {
    expect(walk.s).toEqual(sent.authenticator);
    expect(walk.back).toEqual(walk.x);
  });

  test('every kernel’s limbs hold the prime, and its windows the exponent', () => {
    for (const { limbs, bits } of walk.layouts) expect(valueOf(limbs, bits)).toBe(toBigInt(prime));
    for (const { windows } of [walk.windows.core, walk.windows.gpu]) {
      expect(
        windows.reduce((sum, { position, value }) => sum + (BigInt(value) << BigInt(position)), 0n),
      ).toBe(toBigInt(exponent));
    }
    expect(walk.windows.gpu).toMatchObject({ bits: 5, tableEntries: 16 });
  });

  test('each row clears a limb, and what is left is the core’s square in Montgomery form', () => {
    const { rows, square } = walk.real;
    rows.forEach((limbs, row) => expect(limbs.slice(0, row).some(Boolean)).toBe(false));
    const [plain] = core.bignum.multiply([{ a: residue, b: residue, n: prime }]);
    const radixBits = BigInt((rows.length - 1) * CORE_KERNELS[0].bits);
    expect(toBigInt(square)).toBe((toBigInt(plain) << radixBits) % toBigInt(prime));
    expect((walk.byHand.result * 1000n) % 997n).toBe((314n * 271n) % 997n);
  });

  test('the sizes drawn are those in the C', () => {
    const defined = (file, name) =>
      Number(new RegExp(`#define ${name} (\\d+)`).exec(readFileSync(`wasm/src/bignum/${file}`, 'utf8'))[1]);
    expect(CORE).toEqual({
      headroomBits: defined('pair.h', 'SG_HEADROOM_BITS'),
      passLimbs: defined('pair.h', 'SG_PASS_LIMBS'),
      windowBits: defined('kernel.h', 'SG_WINDOW_BITS'),
    });
    expect(CORE_KERNELS.map(({ bits }) => bits)).toEqual(
      ['f64', 'fma'].map((kernel) => defined(`${kernel}/limbs.h`, 'SG_WIDE_LIMB_BITS')),
    );
  });
});

test.each(SCHEMES.map((scheme) => [scheme.id, scheme]))(
  '%s has an example, whose changes its verifier notices',
  async (id, scheme) => {
    const look = await open(id);
    const { verdict, anatomy, sent } = look();
    expect(verdict).toBe('ok');
    expect(anatomy).toMatchObject({ explanation: expect.stringMatching(/\w/) });
    expect(anatomy.parts.map(({ meaning }) => meaning).join()).not.toContain('do not fit');
    if (scheme.capabilities.proves === 'nothing') return;
    expect(look({ flip: 'm6' }).verdict).not.toBe('ok');
    expect(look({ edit: '' }).verdict).not.toBe('ok');
    const everyByte = Array.from(sent.authenticator, (_, i) => `a${8 * i + 7}`).join();
    expect(look({ flip: everyByte }).verdict).not.toBe('ok');
    expect(look().verdict).toBe('ok');
  },
);

test.each([
  ['ra', { flip: 'x1' }, 'flip: each flip is m or a'],
  ['ra', { flip: 'm32' }, 'The message has no bit 32'],
  ['ra', { edit2: 'x' }, 'no message 2 to edit'],
  ['ra', { signed: '' }, '1 to 64 bytes'],
  ['ra', { message: '1.2' }, 'is not four numbers'],
  ['ra', { message: '0.0.0.0', edit: 'abc' }, 'two hexadecimal digits'],
  ['lomoss', {}, 'lomos'],
])('#inside/%s with %j is refused with its cause', async (topic, params, cause) => {
  await expect(async () => (await open(topic, params))(params)).rejects.toThrow(cause);
});
