import { useEffect, useState } from 'react';
import { useStore } from 'zustand';
import { messageOf } from '../../../sim/base/message-of.ts';
import type { MessageEdits } from '../../../sim/features/inside/changes.ts';
import type { Look, InsideSubject } from '../../../sim/features/inside/look.ts';
import type { LabStore } from '../../state/store.ts';
import type { AddressParams } from '../../platform/router.ts';
import { readAddress } from '../../platform/links/inside-address.ts';

export interface LoadedLook {
  subject: InsideSubject;
  changes: MessageEdits;
  look: Look;
}

/** What the address shows, from the worker. The last answer stays until the next is there. */
export function useLook(lab: LabStore, topic: string, params: AddressParams) {
  const own = Object.entries(params).filter(([name]) => /^(message|signed|toy|flip|edit\d*)$/.test(name));
  const wanted = JSON.stringify(own);
  // A message belongs to the run that the address names, which may still be on its way.
  const scene = useStore(lab, () =>
    params.message === undefined ? 'any' : lab.changing ? undefined : lab.getState().run?.written,
  );
  // Dismissing the Lab's error restarts a worker that has stopped, so the question is put again.
  const labError = useStore(lab, (state) => state.error);
  const [answer, setAnswer] = useState<{ to: string; seen?: LoadedLook; error?: string }>();
  useEffect(() => {
    if (!scene) return;
    let current = true;
    const to = topic + wanted;
    async function ask(): Promise<LoadedLook> {
      const { subject, changes } = readAddress(topic, Object.fromEntries(JSON.parse(wanted) as typeof own));
      return { subject, changes, look: await lab.service.inside(subject, changes) };
    }
    ask().then(
      (seen) => current && setAnswer({ to, seen }),
      (error: unknown) => current && setAnswer({ to, error: messageOf(error) }),
    );
    return () => {
      current = false;
    };
  }, [lab, topic, wanted, scene, labError]);
  const busy = answer?.to !== topic + wanted;
  return {
    busy,
    seen: answer?.seen?.subject.topic === topic ? answer.seen : undefined,
    error: busy ? undefined : answer.error,
  };
}
