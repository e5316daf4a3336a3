import { expect, test } from 'vitest';
import { readScl } from '../../sim/formats/scl/index.ts';
import { gooseBlock, ied, inputs, sclOf, svBlock, TRIP } from './scl-builders.ts';

const PTRC2 = 'ldInst="LD" lnClass="PTRC" lnInst="2" doName="Tr"';
const ONE = gooseBlock('a') + svBlock('sv');
const TWO = gooseBlock('a') + gooseBlock('b', { data: `${PTRC2} daName="general"` });
const SAME_DATA = gooseBlock('a') + gooseBlock('b');

/** The blocks of PUB that SUB receives, and the notes on its ExtRefs. */
async function received(blocks, extRefs, more = '') {
  const text = sclOf(ied('SUB', inputs(...[extRefs].flat())), ied('PUB', blocks, { more }));
  const scl = await readScl(new File([text], 'station.scd'));
  return {
    names: scl.blocks
      .filter(({ subscribers }) => subscribers.includes('SUB'))
      .map(({ reference }) => reference.split('$').at(-1)),
    notes: scl.notes.filter((note) => note.text.includes('ExtRef')),
  };
}

test.each([
  [ONE, 'doName="Tr" daName="general"', 'a'],
  [ONE, 'doName="Tr"', 'a'],
  [ONE, 'daName="general" serviceType="GOOSE"', 'a'],
  [ONE, 'lnClass="PTRC" lnInst="1" doName="Tr"', 'a'],
  [ONE, 'ldInst="LD" doName="Amp" daName="instMag.i"', 'sv'],
  [ONE, 'lnClass="TCTR"', 'sv'],
  [ONE, 'serviceType="SMV"', 'sv'],
  [ONE, 'pServT="GOOSE" intAddr="in1"', 'a'],
  [gooseBlock('a'), '', 'a'],
  [TWO, 'lnInst="2" doName="Tr"', 'b'],
  [TWO, 'ldInst="LD" lnClass="PTRC" lnInst="2"', 'b'],
  [TWO, 'srcCBName="b"', 'b'],
  [SAME_DATA, 'srcCBName="b" doName="Tr"', 'b'],
])('incomplete path %# finds the one block that fits: $1', async (blocks, path, name) => {
  expect(await received(blocks, `iedName="PUB" ${path}`)).toEqual({
    names: [name],
    notes: [
      {
        about: 'assumed',
        text: 'Matched 1 ExtRef with an incomplete path to the one control block that fits (line 2).',
      },
    ],
  });
});

test('a missing prefix is open only if the IED has no node without one', async () => {
  const prefixed = (inst) => `<LN prefix="Z" lnClass="PTRC" inst="${inst}" lnType="ptrc"/>`;
  const find = async (inst) => {
    const path = `ldInst="LD" lnClass="PTRC" lnInst="${inst}" doName="Tr"`;
    const block = gooseBlock('a', { data: `prefix="Z" ${path}` });
    return (await received(block, `iedName="PUB" ${path}`, prefixed(inst))).names;
  };
  expect(await find(1)).toEqual([]);
  expect(await find(3)).toEqual(['a']);
});

test.each([
  [
    TWO,
    'iedName="PUB" doName="Tr"',
    'Skipped 2 ExtRefs whose incomplete path fits several control blocks',
    true,
  ],
  [ONE, 'iedName="PUB"', 'Skipped 2 ExtRefs whose incomplete path fits several control blocks', true],
  [
    ONE,
    'iedName="PUB" doName="Tr" daName="q"',
    'Skipped 2 ExtRefs whose data no control block carries',
    true,
  ],
  [ONE, 'iedName="PUB" doName="Tr" serviceType="SMV"', 'whose data no control block carries', true],
  [gooseBlock('a'), 'iedName="PUB" srcCBName="gone"', 'whose data no control block carries', true],
  [ONE, `iedName="FAR" ${TRIP}`, 'Skipped 2 ExtRefs (lines 2, 2) because no file describes FAR.', true],
  [ONE, `intAddr="in1" ${TRIP}`, 'Skipped 2 ExtRefs with no iedName', undefined],
])('ExtRef %# subscribes to nothing, and is counted: $1', async (blocks, extRef, text, isWarning) => {
  expect(await received(blocks, [extRef, extRef])).toEqual({
    names: [],
    notes: [{ about: 'leftOut', text: expect.stringContaining(text), isWarning }],
  });
});

test('whole paths to data that two blocks carry subscribe to both, with a warning', async () => {
  expect(await received(SAME_DATA, `iedName="PUB" ${TRIP}`)).toMatchObject({
    names: ['a', 'b'],
    notes: [
      { about: 'assumed', text: expect.stringContaining('carry the data of 1 ExtRef'), isWarning: true },
    ],
  });
});

test.each([
  ['an IEDName', gooseBlock('a') + gooseBlock('b', { to: ['SUB'] }), []],
  ['a later ExtRef', SAME_DATA, ['iedName="PUB" srcLDInst="LD" srcCBName="b"']],
])('%s settles which of two blocks is meant', async (_, blocks, others) => {
  for (const path of [TRIP, 'doName="Tr"'])
    expect(await received(blocks, [`iedName="PUB" ${path}`, ...others])).toEqual({ names: ['b'], notes: [] });
});
