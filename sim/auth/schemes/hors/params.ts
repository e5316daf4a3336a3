import { z } from 'zod';
import { choice, count } from '../../../base/parameter.ts';
import { announcingParams, lifeParam, reserveParam } from '../../announced/params.ts';
import { valueBitsParam } from '../hashing/values.ts';

export const params = z.strictObject({
  secrets: choice([64, 128, 256, 512, 1024], {
    title: 'Secrets per key',
    default: 256,
    description: 'The paper’s t. The public key holds a digest of each.',
  }),
  revealed: count({
    title: 'Secrets per message',
    min: 8,
    max: 25,
    default: 20,
    description: 'How many secrets a signature shows.',
  }),
  valueBits: valueBitsParam(80, 'The size of each secret and of its digest.'),
  uses: count({
    title: 'Uses per key',
    min: 1,
    max: 64,
    default: 1,
    description: 'Messages signed with one key. Each use shows more secrets, and makes forging easier.',
  }),
  batchKeys: count({
    title: 'Keys per batch',
    min: 1,
    max: 64,
    default: 4,
    description: 'Public keys that are signed and announced together.',
  }),
  batches: reserveParam('Batches', 8, 256),
  ...announcingParams('Batch signature', 'batch'),
  batchLifeS: lifeParam('Batch'),
});
export type HorsParams = z.output<typeof params>;
