import { z } from 'zod';
import { count, quantity } from '../../../base/parameter.ts';
import { announcingParams, reserveParam } from '../../announced/params.ts';
import { clockBoundParam } from '../common/shared-params.ts';
import { valueBitsParam } from '../hashing/values.ts';

export const params = z.strictObject({
  chains: count({
    title: 'Chains',
    min: 64,
    max: 4096,
    default: 1360,
    description: 'Hash chains in a key. The public key holds the end of each.',
  }),
  revealed: count({
    title: 'Values per message',
    min: 8,
    max: 16,
    default: 12,
    description: 'How many chain values a signature shows.',
  }),
  valueBits: valueBitsParam(48, 'The size of each chain value.'),
  perEpoch: count({
    title: 'Messages per epoch',
    min: 1,
    max: 64,
    default: 5,
    description: 'A sender with more to sign waits for the next epoch. Each one more makes forging easier.',
  }),
  epochMs: quantity({
    title: 'Epoch',
    unit: 'ms',
    min: 0.5,
    max: 10_000,
    default: 50,
    description: 'How long each layer of the chains is used.',
  }),
  epochs: count({
    title: 'Epochs per key',
    min: 4,
    max: 4096,
    default: 128,
    description: 'The length of the chains. When they end, the next key takes over.',
  }),
  graceMs: quantity({
    title: 'Grace',
    unit: 'ms',
    min: 0,
    max: 10_000,
    default: 50,
    description: 'How long after the end of its epoch a message may arrive. It is a forger’s time too.',
  }),
  clockBoundMs: clockBoundParam,
  keys: reserveParam('Keys', 2),
  ...announcingParams('Key signature', 'public key'),
});
export type TvHorsParams = z.output<typeof params>;
