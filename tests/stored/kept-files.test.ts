// kept-files/browser.json is what a browser held after its user had dropped a capture, set a deadline of 7 ms and
// chosen the dark theme: a link of version 2, and version 1 of the kept files and the preferences. Never change it.
import { createHash } from 'node:crypto';
import { afterAll, expect, test, vi } from 'vitest';
import { absorbText, digestHex, newDigest } from '../../sim/engine/digest.ts';
import { run } from '../../sim/index.ts';
import { unpack } from '../../web/platform/links/pack.ts';
import BROWSER from './kept-files/browser.json';

const { address, localStorage: items, indexedDB } = BROWSER;
const link = unpack(address.split('run=')[1]);

/** The sample holds each file's content in base64. */
const recordIn = (database, id) =>
  database[id] && { ...database[id], content: new Blob([Buffer.from(database[id].content, 'base64')]) };

vi.stubGlobal('location', { hash: '' });
vi.stubGlobal('localStorage', Object.assign(Object.create({ getItem: (key) => items[key] }), items));
afterAll(() => vi.unstubAllGlobals());

// These modules open storage as they load. The query gives this file its own copy of each.

test('a link finds its kept file, and the two give the digest that the link holds', async () => {
  vi.doMock('idb-keyval', () => ({
    createStore: (name, store) => indexedDB[name][store],
    get: async (id, database) => recordIn(database, id),
  }));
  const { fileId, keptFile } = await import('../../web/platform/kept-files.ts?stored');
  vi.doUnmock('idb-keyval');

  const file = await keptFile(link.files[0]);
  const sha256 = createHash('sha256')
    .update(Buffer.from(await file.arrayBuffer()))
    .digest('hex');
  expect(link.files).toEqual([{ name: 'bus.pcap', id: sha256.slice(0, 32) }]);
  expect(await fileId(new File([file], 'renamed.pcap'))).toBe(link.files[0].id);
  expect(await keptFile({ id: '0'.repeat(32) })).toBeUndefined();

  const result = await run(link.scenario, { files: [file], set: { crypto: 'modelled' } });
  // The link is older than the IEC 62351-6 extension, and this was the digest of its hmac-group lane without one.
  const digest = newDigest();
  for (const lane of result.lanes)
    absorbText(digest, lane.scheme === 'hmac-group' ? '1a4613d1ae40430a' : lane.digest);
  expect([result.scenario.deadlineMs, digestHex(digest)]).toEqual([7, link.digest]);
});

test('the theme that a browser kept is still chosen', async () => {
  const { preferences } = await import('../../web/platform/preferences.ts?stored');
  expect(preferences.getState()).toMatchObject({ theme: 'dark', characterKeys: true });
});
