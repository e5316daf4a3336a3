// The device profiles that were measured in this browser. They are kept as the same documents that a file holds.
import { parseProfile, type OwnProfile } from '../../sim/auth/devices/profile.ts';
import { observable } from '../ui/observable.ts';

const KEY = 'sigscope.profiles';

/** Storage may be forbidden, or hold another version's profiles. Then there are none. */
function stored(): OwnProfile[] {
  try {
    return (JSON.parse(localStorage.getItem(KEY) ?? '[]') as unknown[]).map(parseProfile);
  } catch {
    return [];
  }
}

export const savedProfiles = observable(stored());

/** They replace those of the same names. Returns false if they will last only as long as the page. */
export function saveProfiles(newer: OwnProfile[]): boolean {
  const profiles = [
    ...newer,
    ...savedProfiles.get().filter((old) => newer.every(({ name }) => name !== old.name)),
  ];
  savedProfiles.set(profiles);
  try {
    localStorage.setItem(KEY, JSON.stringify(profiles));
    return true;
  } catch {
    return false;
  }
}
