import { z } from 'zod';
import { count } from '../../../base/parameter.ts';
import { coverageParam, freshnessParam } from '../common/shared-params.ts';
import { rsaParams } from '../../keys/rsa-key.ts';
import { poolParams } from '../common/token-pool.ts';

export const params = z.strictObject({
  coverage: coverageParam,
  ...rsaParams,
  ...poolParams(1, 'Precomputed tokens. Each message uses one up.'),
  nonceBytes: count({
    title: 'Nonce',
    unit: 'bytes',
    min: 8,
    max: 32,
    default: 16,
    description: 'The length of the salt and of each nonce r.',
  }),
  epochParts: count({
    title: 'Epoch parts',
    min: 0,
    max: 6,
    default: 3,
    description:
      'How many of year, month, day, hour, minute and second a token is bound to. The pool is void when they change.',
  }),
  freshnessMs: freshnessParam,
});
export type RaParams = z.output<typeof params>;
