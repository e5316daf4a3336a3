import { existsSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { openFile } from '../../sim/formats/open-file.ts';
import { inspectFile } from '../../sim/scenarios/inspect.ts';
import { SAMPLES } from '../cli/command.ts';
import { fileOf, SMALL_GRAPH } from './as-builders.ts';

const open = (content) => openFile(fileOf(content));
const inspect = async (content) => inspectFile(await open(content), undefined, {});

test('a file is recognised by its content, and its ASes get their tiers', async () => {
  expect(await inspect(SMALL_GRAPH)).toMatchObject({
    format: 'as-rel',
    ases: 7,
    links: 7,
    providerLinks: 6,
    peerLinks: 1,
    warnings: [],
  });
  const { asns, tiers } = (await open(SMALL_GRAPH)).graph;
  expect(Object.fromEntries(asns.map((asn, node) => [asn, tiers[node]]))).toEqual({
    1: 0,
    2: 0,
    3: 1,
    4: 1,
    5: 2,
    6: 2,
    7: 2,
  });
});

test.each([
  ['a BOM and CRLF', `\ufeff${SMALL_GRAPH.replaceAll('\n', '\r\n')}`],
  ['bare CRs', SMALL_GRAPH.replaceAll('\n', '\r')],
  ['comments and blank lines', `# inferred clique: 1 2\n\n${SMALL_GRAPH.replace('\n', ' # the core\n')}`],
  ['a fourth column', SMALL_GRAPH.replaceAll('\n', '|bgp\n')],
  ['spaces, and no last newline', SMALL_GRAPH.replaceAll('|', ' | ').trim()],
  ['gzip', gzipSync(SMALL_GRAPH)],
  ['UTF-16', Buffer.from(`\ufeff${SMALL_GRAPH}`, 'utf16le')],
  ['commas and empty rows', `sep=,\n,,\n${SMALL_GRAPH.replaceAll('|', ',')}`],
  ['semicolons and quotes', SMALL_GRAPH.replace(/-?\d+/g, '"$&"').replaceAll('|', ';')],
  ['tabs', SMALL_GRAPH.replaceAll('|', '\t')],
  ['spaces', SMALL_GRAPH.replaceAll('|', '  ')],
  ['exponents that keep every digit', SMALL_GRAPH.replace(/^\d/gm, '$&.00E+00')],
])('%s make no difference', async (_, content) => {
  expect(await open(content)).toEqual(await open(SMALL_GRAPH));
});

test.each([
  ['1|2|0\n1|3\n', 'graph.txt: line 2: expected provider|customer|-1 or peer|peer|0, found "1|3"'],
  ['1|2|0\n1|x|0\n', 'line 2: "x" is not an AS number'],
  ['1|4294967296|0\n', 'line 1: "4294967296" is not an AS number from 0 to 4,294,967,295'],
  ['1|2|1\n', 'line 1: the relationship is "1"'],
  ['1|2|-1\n# turned round\n2|1|-1\n', 'line 3: AS 2 and AS 1 have another relationship on line 1'],
  ['1|2|-1\n1|2|0\n', 'line 2: AS 1 and AS 2 have another relationship on line 1'],
  ['1|2|0\n#N/A|3|0\n', 'line 2: "#N/A" is not an AS number'],
  ['1|2|0\n4.2E+09|2|-1\n', 'line 2: "4.2E+09" is not an AS number'],
  ['1|2|0\n65,000|2|-1\n', 'line 2: "65,000" is not an AS number'],
  ['1,20,0\n2,30,0\n', 'the type of this file is unknown'],
  ['1|1|0\n', 'it has no link between two ASes'],
  ['BZh91AY&SY', 'it is packed with bzip2; unpack it with bunzip2'],
])('%j is refused with its line and cause', async (content, message) => {
  await expect(open(content)).rejects.toThrow(message);
});

test('self-links and repeats are skipped, and a cycle of providers is kept, each with a note', async () => {
  expect(await inspect('1|2|-1\n2|3|-1\n3|1|-1\n3|4|-1\n4|4|0\n4|5|0\n5|4|0\n')).toMatchObject({
    ases: 5,
    links: 5,
    warnings: [
      'Providers form a cycle: AS 3, AS 2, AS 1. Its links are used as they are written.',
      'Skipped 1 line linking an AS to itself: 5.',
      'Skipped 1 line repeating a link: 7.',
    ],
  });
});

test('of cut-off gzip the whole lines are used, and a file of too many ASes is refused where it passes the limit', async () => {
  const text = Array.from({ length: 100_001 }, (_, i) => `${2 * i}|${2 * i + 1}|-1\n`).join('');
  const cut = await inspect(gzipSync(text).subarray(0, 20_000));
  expect(cut.warnings).toEqual([expect.stringContaining('cut off')]);
  expect(cut.links).toBeGreaterThan(1000);
  expect(cut.ases).toBe(2 * cut.links);
  await expect(open(text)).rejects.toThrow('line 100001: more than the limit of 200,000 ASes');
});

test.skipIf(!existsSync(SAMPLES))('CAIDA’s files give the counts of a separate reader', async () => {
  const { files } = JSON.parse(readFileSync(`${SAMPLES}manifest.json`));
  const entries = files.filter(({ file }) => file.startsWith('asrel'));
  expect(entries).toHaveLength(2);
  for (const { file, inspect: known, detail } of entries) {
    expect(await inspect(readFileSync(SAMPLES + file))).toMatchObject({
      ...known,
      providerLinks: detail.provider_customer,
      peerLinks: detail.peer,
    });
  }
});
