import { z } from 'zod';
import { count, quantity } from '../../../base/parameter.ts';
import { clockBoundParam } from '../common/shared-params.ts';

export const params = z.strictObject({
  intervalMs: quantity({
    title: 'Interval',
    unit: 'ms',
    min: 0.05,
    max: 10_000,
    default: 5,
    description: 'How long each key is used.',
  }),
  delayIntervals: count({
    title: 'Disclosure delay',
    unit: 'intervals',
    min: 1,
    max: 100,
    default: 2,
    description:
      'How much later a key is disclosed. A message that arrives after its key may have been is refused.',
  }),
  clockBoundMs: clockBoundParam,
});

export type TeslaParams = z.output<typeof params>;
