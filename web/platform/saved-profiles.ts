// The device profiles that were measured in this browser. They are kept as the same documents that a file holds.
import { parseProfile, type OwnProfile } from '../../sim/auth/devices/profile.ts';
import { keep, keptItems } from './kept.ts';
import { observable } from './observable.ts';

const STORED = 'sigscope.profile.';

export const savedProfiles = observable(keptItems(STORED, parseProfile));

/** They replace those of the same names. Returns false if they will last only as long as the page. */
export function saveProfiles(newer: OwnProfile[]): boolean {
  savedProfiles.set([
    ...newer,
    ...savedProfiles.get().filter((old) => newer.every(({ name }) => name !== old.name)),
  ]);
  return newer.map((profile) => keep(STORED + profile.name, profile)).every(Boolean);
}

export function forgetProfile(name: string): void {
  savedProfiles.set(savedProfiles.get().filter((profile) => profile.name !== name));
  keep(STORED + name);
}
