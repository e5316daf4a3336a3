// Keeps the speaker's notes, in another window of this browser, in step with the lesson on the projector.
import { useEffect, useEffectEvent, useState } from 'react';
import type { ChangedRun } from './use-live.ts';

/**
 * The lesson's window sends `is` with its slide. The notes' window sends `ask` to request that, and `go` to
 * change it.
 */
interface SlideMessage {
  verb: 'is' | 'ask' | 'go';
  lesson: string;
  /** The index of a slide. It is absent once the lesson has ended. */
  index?: number;
  changed?: ChangedRun;
}

const channel = new BroadcastChannel('sigscope.lesson');

const send = (message: SlideMessage) => channel.postMessage(message);

function useMessages(lesson: string, onMessage: (message: SlideMessage) => void): void {
  const listener = useEffectEvent(
    ({ data }: MessageEvent<SlideMessage>) => data.lesson === lesson && onMessage(data),
  );
  useEffect(() => {
    channel.addEventListener('message', listener);
    return () => channel.removeEventListener('message', listener);
  }, []);
}

export function useLeading(
  lesson: string,
  index: number,
  changed: ChangedRun | undefined,
  move: (to: number) => void,
): void {
  useMessages(lesson, (message) => {
    if (message.verb === 'ask') send({ verb: 'is', lesson, index, changed });
    if (message.verb === 'go') move(message.index!);
  });
  useEffect(() => send({ verb: 'is', lesson, index, changed }), [lesson, index, changed]);
  useEffect(() => {
    const end = () => send({ verb: 'is', lesson });
    addEventListener('pagehide', end);
    return () => {
      removeEventListener('pagehide', end);
      end();
    };
  }, [lesson]);
}

/** The slide that another window shows, if any does, what has been changed in it, and a way to step that window. */
export function useFollowing(lesson: string) {
  const [{ index, changed }, setShown] = useState<Partial<SlideMessage>>({});
  useMessages(lesson, (message) => message.verb === 'is' && setShown(message));
  useEffect(() => send({ verb: 'ask', lesson }), [lesson]);
  return { index, changed, step: (by: number) => send({ verb: 'go', lesson, index: index! + by }) };
}
