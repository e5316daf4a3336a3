// Keeps the speaker's notes, in another window of this browser, in step with the lesson on the projector.
import { useEffect, useEffectEvent, useState } from 'react';

/** The lesson says where it `is`. The notes `ask` for that, or have it `go` somewhere. */
interface Cue {
  verb: 'is' | 'ask' | 'go';
  lesson: string;
  /** A slide, from 0. A lesson that has ended is at none. */
  index?: number;
}

const channel = new BroadcastChannel('sigscope.lesson');

const send = (cue: Cue) => channel.postMessage(cue);

function useCues(lesson: string, onCue: (cue: Cue) => void): void {
  const hear = useEffectEvent(({ data }: MessageEvent<Cue>) => data.lesson === lesson && onCue(data));
  useEffect(() => {
    channel.addEventListener('message', hear);
    return () => channel.removeEventListener('message', hear);
  }, []);
}

export function useLeading(lesson: string, index: number, move: (to: number) => void): void {
  useCues(lesson, (cue) => {
    if (cue.verb === 'ask') send({ verb: 'is', lesson, index });
    if (cue.verb === 'go') move(cue.index!);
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
  useCues(lesson, (cue) => cue.verb === 'is' && setIndex(cue.index));
  useEffect(() => send({ verb: 'ask', lesson }), [lesson]);
  return [index, (by) => send({ verb: 'go', lesson, index: index! + by })];
}
