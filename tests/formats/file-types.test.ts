import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { FILE_TYPES } from '../../sim/formats/file-types.ts';
import { fileTypeOf, openFile } from '../../sim/formats/open-file.ts';

const open = (content) => openFile(new File([content], 'a'));

test.each([
  ['INI', '[relay]\nname: Feeder 1\n[goose]\nport = 1', 'text that starts "[relay]"'],
  ['TOML', 'title = "x"\n[owner]\nname = "y: z"', 'text that starts "title = '],
  ['a log', 'INFO: started: yes\nWARN: late\nstopped', 'text that starts "INFO'],
  ['a JSON list', '[1, 2]', 'text that starts "[1, 2]"'],
  ['other XML', '<?xml version="1.0"?>\n<routes/>', 'XML whose root is "routes"'],
  ['a picture', Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0), 'binary data'],
  ['gzipped prose', gzipSync('just words'), 'text that starts "just words"'],
])('%s is of an unknown type, and the message lists the known ones', async (_, content, found) => {
  const { message } = await open(content).catch((error) => error);
  expect(message).toContain(`a: the type of this file is unknown: it is ${found}`);
  for (const { title } of FILE_TYPES) expect(message).toContain(title);
});

test.each([
  ['seed: 1\nkind: substation\nbays: 3: 4', /^a:3: not valid YAML/],
  ['{\n"seed": 1,\n"bays": [}', /^a:3: not valid YAML/],
  [Buffer.from('kind: substation # 3 µs', 'latin1'), /^a: its text is not UTF-8/],
  [gzipSync('kind: substation'), /^a: it is packed with gzip; unpack/],
  [Buffer.from('28b52ffd0000', 'hex'), /^a: it is packed with Zstandard/],
  [' \n', /^a: the file is empty/],
])('a faulty file of a known type is refused for its own fault: %#', async (content, message) => {
  await expect(open(content)).rejects.toThrow(message);
});

test.each([
  ['sweep', 'sweep/results.csv'],
  ['sweep', 'sweep/summary.csv'],
  ['benchmark', 'bench.json'],
  ['lesson', 'lesson.yaml'],
  ['document', 'result.json'],
  ['document', 'profile.json'],
])('a file of the type %s is recognised by its content: %s', async (id, path) => {
  const content = readFileSync(new URL(`../stored/version-1/${path}`, import.meta.url));
  expect((await fileTypeOf(new File([content], 'a'))).type.id).toBe(id);
});

test.each([
  ['document', '# For Monday, lesson: 3\nkind: substation'],
  ['table', 'point,time,source,size\n1,0,A,100'],
])('a %s is not taken for a lesson or a sweep', async (id, content) => {
  expect((await fileTypeOf(new File([content], 'a'))).type.id).toBe(id);
});
