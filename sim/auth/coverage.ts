import { choice } from '../engine/parameter.ts';

/** For schemes whose cost grows with every bit that they sign. */
export const coverageParam = choice(['essential', 'whole'], {
  title: 'Coverage',
  default: 'essential',
  description: 'Whether to authenticate the whole message, or only its counter and state.',
});
