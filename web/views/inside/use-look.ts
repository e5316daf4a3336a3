import { useStore } from 'zustand';
import type { MessageEdits } from '../../../sim/features/inside/changes.ts';
import type { Look, InsideSubject } from '../../../sim/features/inside/look.ts';
import type { LabStore } from '../../state/store.ts';
import { useComputed } from '../../ui/use-computed.ts';
import { call } from '../../platform/client.ts';
import type { InsideAddress } from '../../platform/links/inside-address.ts';

export interface LoadedLook {
  subject: InsideSubject;
  changes: MessageEdits;
  look: Look;
}

/** Computes what the address shows. The previous answer stays until the next one is ready. */
export function useLook(lab: LabStore, { subject, changes }: InsideAddress) {
  // A message belongs to the run that the address names, which may still be on its way.
  const scene = useStore(lab, () =>
    subject.message === undefined ? 'any' : lab.changing ? undefined : lab.getState().run?.written,
  );
  // Dismissing the Lab's error replaces a crashed worker, so the call is then made again.
  const labError = useStore(lab, (state) => state.error);
  async function compute(signal: AbortSignal): Promise<LoadedLook> {
    return { subject, changes, look: await call('lab.inside', [subject, changes], { signal }) };
  }
  const deps = [JSON.stringify([subject, changes]), scene, labError];
  const { value, error, busy } = useComputed(scene ? compute : undefined, deps);
  return { busy: busy || !scene, loaded: value?.subject.topic === subject.topic ? value : undefined, error };
}
