// Keeps the speaker's notes, in another window of this browser, in step with the lesson on the projector.
import { useEffect, useEffectEvent, useState } from 'react';

/**
 * The lesson's window sends `is` with its slide. The notes' window sends `ask` to request that, and `go` to
 * change it.
 */
interface SlideMessage {
  verb: 'is' | 'ask' | 'go';
  lesson: string;
  /** The index of a slide. It is absent once the lesson has ended. */
  index?: number;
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

export function useLeading(lesson: string, index: number, move: (to: number) => void): void {
  useMessages(lesson, (message) => {
    if (message.verb === 'ask') send({ verb: 'is', lesson, index });
    if (message.verb === 'go') move(message.index!);
  });
  useEffect(() => send({ verb: 'is', lesson, index }), [lesson, index]);
  useEffect(() => {
    const end = () => send({ verb: 'is', lesson });
    addEventListener('pagehide', end);
    return () => {
      removeEventListener('pagehide', end);
      end();
    };
  }, [lesson]);
}

/** The slide that another window shows, if any does, and a way to step that window. */
export function useFollowing(lesson: string): [index: number | undefined, step: (by: number) => void] {
  const [index, setIndex] = useState<number>();
  useMessages(lesson, (message) => message.verb === 'is' && setIndex(message.index));
  useEffect(() => send({ verb: 'ask', lesson }), [lesson]);
  return [index, (by) => send({ verb: 'go', lesson, index: index! + by })];
}
