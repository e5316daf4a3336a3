import type { Stream } from '../protocol.ts';

/** For describing and checking a scheme outside any scenario. The first two bytes are the essential ones. */
export const SAMPLE_STREAM: Stream = {
  name: 'stream',
  sender: 0,
  receivers: [1, 2],
  maxPayloadBytes: 48,
  essential: { bits: 16, of: (payload) => payload.slice(0, 2) },
};
