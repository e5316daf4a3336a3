import { expect, test } from 'vitest';
import { warningsIn } from '../../sim/formats/file-notes.ts';
import { openFile } from '../../sim/formats/open-file.ts';
import { hex } from './builders.ts';
import { STATION, TEMPLATES, TRIP, TRIP_REF } from './scl-builders.ts';

const read = async (content) => (await openFile(new File([content], 'station.txt'))).scl;
const changed = (from, to) => {
  expect(STATION).toContain(from);
  return STATION.replace(from, to);
};

test('addresses are hexadecimal, and a control block may have none', async () => {
  const { ieds, blocks, subNetworks, notes } = await read(STATION);
  const warnings = warningsIn(notes);
  expect({ ieds, warnings }).toEqual({ ieds: ['P1', 'B1', 'MU'], warnings: [] });
  expect(subNetworks).toEqual([{ name: 'bus', mbps: 100, ieds: ['P1'] }]);
  expect(blocks).toMatchObject([
    { kind: 'goose', reference: TRIP_REF, label: 'Trip', confRev: 3 },
    { kind: 'sv', label: 'MU01', sampling: { smpRate: 80, asdus: 2 } },
  ]);
  expect(blocks.map(({ address }) => address)).toEqual([
    { destination: hex('010ccd01002a'), appId: 4096, vlanId: 250, priority: 6, minTimeMs: 2, maxTimeMs: 500 },
    {},
  ]);
});

test('a data set is encoded from its types: an attribute, an object under one constraint, and an array', async () => {
  const [goose, sv] = (await read(STATION)).blocks;
  const structure = 'a212 830100 8403030000 91080000000000000000';
  expect(goose.dataSet).toMatchObject({
    entries: 3,
    item: hex(`830100 ${structure} a10c 85020000 85020000 85020000`),
  });
  expect(sv.dataSet.svBytes).toBe(8);
});

test.each([
  ['only in ExtRef, by data and by block', STATION, [['B1'], ['P1']]],
  [
    'in IEDName too',
    changed('confRev="3"/>', 'confRev="3"><IEDName>Far</IEDName></GSEControl>'),
    [['Far', 'B1'], ['P1']],
  ],
  [
    'never in a report’s ExtRef',
    changed('iedName="P1" ldInst', 'iedName="P1" serviceType="Report" ldInst'),
    [[], ['P1']],
  ],
  [
    'not where the data set has only other parts of an object',
    changed('daName="general"/></Inputs>', 'daName="phsA"/></Inputs>').replace(`<FCDA ${TRIP} fc="ST"/>`, ''),
    [[], ['P1']],
  ],
  [
    'where it has the object that holds their data',
    changed('daName="general"/></Inputs>', 'daName="q"/></Inputs>'),
    [['B1'], ['P1']],
  ],
  [
    'where it has their whole logical node',
    changed(/<FCDA.*MX"\/>/.exec(STATION)[0], '<FCDA ldInst="LD" lnClass="PTRC" lnInst="1" fc="ST"/>'),
    [['B1'], ['P1']],
  ],
  [
    'by a block’s name when srcLDInst is empty',
    changed('srcLDInst="M"', 'ldInst="M" srcLDInst=""'),
    [['B1'], ['P1']],
  ],
])('subscribers are found %s', async (_, text, subscribers) => {
  expect((await read(text)).blocks.map((block) => block.subscribers)).toEqual(subscribers);
});

test.each([
  ['namespace prefixes', STATION.replace(/<(\/?)(?=[A-Z])/g, '<$1scl:').replace('xmlns=', 'xmlns:scl=')],
  ['a BOM and CRLF', `\ufeff${STATION.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\ufeff${STATION}`, 'utf16le')],
  ['a blank first line', `\n${STATION}`],
  [
    'a vendor’s private elements',
    changed('<Communication>', '<Private><IED name="X"/></Private><Communication>'),
  ],
  ['empty optional attributes', changed('smpRate=', 'smpMod="" multicast="" smpRate=')],
])('%s make no difference', async (_, content) => {
  // A description keeps the lines of what it holds.
  const meaningOf = async (text) => ({ ...(await read(text)), descriptions: undefined });
  expect(await meaningOf(content)).toEqual(await meaningOf(STATION));
});

test('ix picks one element of an array, and an smpRate of 0 is one that is not set', async () => {
  const text = changed('daName="steps"', 'daName="steps" ix="1"').replace('smpRate="80"', 'smpRate="0"');
  const [goose, sv] = (await read(text)).blocks;
  expect(goose.dataSet.item.subarray(23)).toEqual(hex('85020000'));
  expect(sv.sampling.smpRate).toBeUndefined();
});

test.each([
  ['2,000 IEDs', 2000, (i) => `<s:IED name="I${i}"/>`],
  ['10,000 control blocks', 10_000, () => '<SampledValueControl\n/>'],
])('%s are read, and one more is refused, wherever the blocks of the file end', async (what, limit, make) => {
  const fileOf = (count) =>
    `<SCL>${Array.from({ length: count }, (_, i) => make(i).padStart(101)).join('')}</SCL>`;
  await read(fileOf(limit));
  for (const shift of [0, 7, 14, 21, 28, 35, 42])
    await expect(read(' '.repeat(shift) + fileOf(limit + 1))).rejects.toThrow(
      `more than the limit of ${what}`,
    );
});

test('what is skipped or guessed is told', async () => {
  const text = changed(TEMPLATES, '').replace('name="trip"', 'name="old" type="GSSE"');
  const { blocks, notes } = await read(text);
  expect(blocks).toHaveLength(1);
  expect(warningsIn(notes)).toEqual([
    'Skipped GSSE, which is not GOOSE: P1LD/LLN0$GO$old.',
    'No control block belongs to the address of P1/LD/trip.',
    'Skipped 1 ExtRef whose data no control block carries (line 14).',
  ]);
  expect(notes.at(-1).text).toContain('The templates lack the type of 1 member (line 17)');
});

test.each([
  [changed('>1000<', '>12345<'), 'line 5: APPID is "12345"; it must be hexadecimal, from 0 to FFFF'],
  [changed('-00-2A', ''), 'line 5: MAC-Address is "01-0C-CD-01"; it must be six bytes'],
  [changed('name="B1"', 'name="P1"'), 'line 13: the IED "P1" is also on line 8'],
  [changed('smpRate="80"', 'smpRate="fast"'), 'line 18: smpRate is "fast"'],
  [changed('</Inputs>', ''), 'line 12: the XML is broken'],
  [STATION.slice(0, -200), 'the file is cut off at line 28'],
  [changed('bType="INT32"', 'bType="Struct" type="av"'), 'more than the limit of 24 levels of nested types'],
  [changed('count="3"', 'count="9000"'), 'more than the limit of 9,000 bytes in a data set'],
  [`<SCL>${'<a>'.repeat(64)}`, 'more than the limit of 64 levels of nested elements'],
])('fault %# is named: $1', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});
