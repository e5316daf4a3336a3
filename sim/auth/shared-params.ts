// Parameters that several schemes have.
import { choice, quantity } from '../engine/parameter.ts';

/** For schemes whose cost grows with every bit that they sign. */
export const coverageParam = choice(['essential', 'whole'], {
  title: 'Coverage',
  default: 'essential',
  description: 'Whether to authenticate the whole message, or only its counter and state.',
});

export const freshnessParam = quantity({
  title: 'Freshness window',
  unit: 'ms',
  min: 1,
  max: 60_000,
  default: 1000,
  description: 'A receiver refuses a signature older than this, and remembers those it has seen for as long.',
});

export const clockBoundParam = quantity({
  title: 'Clock bound',
  unit: 'ms',
  min: 0,
  max: 10_000,
  default: 0.1,
  description: 'How far ahead of a receiver the sender’s clock may be.',
});
