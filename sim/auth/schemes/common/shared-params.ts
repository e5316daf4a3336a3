// Parameters that several schemes have.
import { choice, quantity } from '../../../base/parameter.ts';
import { COVERAGES } from '../../coverage/coverage.ts';

/** For schemes whose cost grows with every bit that they sign. */
export const coverageParam = choice(COVERAGES, {
  title: 'Coverage',
  default: 'whole',
  description:
    'Whole covers every bit, by a template signed offline and a short code. Hashed always signs the message’s digest. Essential covers only its counters and state, as the papers do, and cannot win.',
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
