import { afterEach, expect, test, vi } from 'vitest';

afterEach(() => vi.unstubAllGlobals());

/** As in a browser, its own enumerable keys are the items. */
function storageOf(items) {
  const methods = {
    getItem: (key) => storage[key] ?? null,
    setItem: (key, text) => void (storage[key] = text),
  };
  const storage = Object.assign(Object.create(methods), items);
  return storage;
}

test('a saved profile that cannot be read hides no other, and outlasts the next save', async () => {
  const profile = (name, version = 1) => ({ version, name, prices: [{ op: 'ecdsa.verify', us: 900 }] });
  const unreadable = {
    'sigscope.profile.Cut': '{"version":1,"na',
    'sigscope.profile.Later': JSON.stringify(profile('Later', 2)),
  };
  const storage = storageOf({ ...unreadable, 'sigscope.profile.Old': JSON.stringify(profile('Old')) });
  vi.stubGlobal('localStorage', storage);

  const { savedProfiles, saveProfiles } = await import('../../web/platform/saved-profiles.ts');
  expect(saveProfiles([profile('New')])).toBe(true);
  expect(savedProfiles.getState().map(({ name }) => name)).toEqual(['New', 'Old']);
  expect(storage).toMatchObject({ ...unreadable, 'sigscope.profile.New': JSON.stringify(profile('New')) });
});
