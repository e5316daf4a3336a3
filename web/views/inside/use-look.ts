import { useEffect, useEffectEvent, useState } from 'react';
import { useStore } from 'zustand';
import { messageOf } from '../../../sim/base/message-of.ts';
import type { MessageEdits } from '../../../sim/features/inside/changes.ts';
import type { Look, InsideSubject } from '../../../sim/features/inside/look.ts';
import type { LabStore } from '../../state/store.ts';
import type { InsideAddress } from '../../platform/links/inside-address.ts';

export interface LoadedLook {
  subject: InsideSubject;
  changes: MessageEdits;
  look: Look;
}

/** What the address shows, from the worker. The last answer stays until the next is there. */
export function useLook(lab: LabStore, { subject, changes }: InsideAddress) {
  const wanted = JSON.stringify([subject, changes]);
  const ask = useEffectEvent(async () => ({
    subject,
    changes,
    look: await lab.service.inside(subject, changes),
  }));
  // A message belongs to the run that the address names, which may still be on its way.
  const scene = useStore(lab, () =>
    subject.message === undefined ? 'any' : lab.changing ? undefined : lab.getState().run?.written,
  );
  // Dismissing the Lab's error restarts a worker that has stopped, so the question is put again.
  const labError = useStore(lab, (state) => state.error);
  const [answer, setAnswer] = useState<{ to: string; seen?: LoadedLook; error?: string }>();
  useEffect(() => {
    if (!scene) return;
    let current = true;
    const to = wanted;
    ask().then(
      (seen) => current && setAnswer({ to, seen }),
      (error: unknown) => current && setAnswer({ to, error: messageOf(error) }),
    );
    return () => {
      current = false;
    };
  }, [wanted, scene, labError]);
  const busy = answer?.to !== wanted;
  return {
    busy,
    seen: answer?.seen?.subject.topic === subject.topic ? answer.seen : undefined,
    error: busy ? undefined : answer.error,
  };
}
