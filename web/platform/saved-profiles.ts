// The device profiles that were measured in this browser. They are kept as the same documents that a file holds.
import { createStore } from 'zustand';
import { parseProfile, type OwnProfile } from '../../sim/auth/devices/profile.ts';
import { keep, keptItems } from './kept.ts';

const STORED = 'sigscope.profile.';

export const savedProfiles = createStore(() => keptItems(STORED, parseProfile));

/** The new profiles replace those with the same names. Returns false if they will last only as long as the page. */
export function saveProfiles(newer: OwnProfile[]): boolean {
  savedProfiles.setState(
    [...newer, ...savedProfiles.getState().filter((old) => newer.every(({ name }) => name !== old.name))],
    true,
  );
  return newer.map((profile) => keep(STORED + profile.name, profile)).every(Boolean);
}

export function forgetProfile(name: string): void {
  savedProfiles.setState(
    savedProfiles.getState().filter((profile) => profile.name !== name),
    true,
  );
  keep(STORED + name);
}
