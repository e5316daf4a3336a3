// The radio's parameters, which vehicles and ad hoc networks share.
import { z } from 'zod';
import { KeyError } from '../../base/input-error.ts';
import { choice, count, quantity } from '../../base/parameter.ts';
import { LINK_MODELS } from '../../net/models.ts';
import type { RadioConfig } from '../../net/wifi/config.ts';
import { RATES_MBPS, STANDARDS } from '../../net/wifi/phy.ts';

export const MOST_NODES = 3000;

export const radioParams = (usual: Pick<RadioConfig, 'standard' | 'rangeM'>) => ({
  movement: z.string().min(1).optional(),
  movementStartS: quantity({
    title: 'Trace start',
    unit: 's',
    min: 0,
    max: 2_592_000,
    default: 0,
    description: 'With a movement file: how far into it the run begins.',
  }),
  standard: choice(STANDARDS, {
    title: 'Radio',
    resets: 'rateMbps',
    default: usual.standard,
    description: 'Sets the timing, and the rates on offer.',
  }),
  rateMbps: z
    .literal([...new Set(Object.values(RATES_MBPS).flat())].sort((a, b) => a - b))
    .optional()
    .meta({
      title: 'Data rate',
      choicesBy: ['standard', RATES_MBPS],
      unit: 'Mbit/s',
      description: 'One of the standard’s. Unless it is set, 11 for 802.11b and 6 for the others.',
    }),
  rangeM: quantity({
    title: 'Range',
    unit: 'm',
    min: 1,
    max: 10_000,
    default: usual.rangeM,
    description: 'How far a frame is heard, or with fading, heard at its mean power.',
  }),
  propagation: choice(['range', 'fading'], {
    title: 'Propagation',
    default: 'range',
    description: 'A sharp range, or log-distance loss with Nakagami fading.',
  }),
  lossExponent: quantity({
    title: 'Loss exponent',
    min: 2,
    max: 6,
    default: 2.5,
    description: 'With fading: mean power falls as distance to this power.',
  }),
  fadingShape: count({
    title: 'Fading shape',
    min: 1,
    max: 10,
    default: 3,
    description: 'With fading: Nakagami’s m. 1 is Rayleigh, and more is steadier.',
  }),
  mtuBytes: count({
    title: 'MTU',
    unit: 'bytes',
    min: 256,
    max: 2304,
    default: 1500,
    description: 'Longer datagrams are fragmented, and lost if any fragment is.',
  }),
  queueFrames: count({
    title: 'Radio queue',
    unit: 'frames',
    min: 1,
    max: 10_000,
    default: 500,
    description: 'The most frames that wait for the channel.',
  }),
  queueLifetimeMs: quantity({
    title: 'Queue lifetime',
    unit: 'ms',
    min: 1,
    max: 1_000_000,
    default: 500,
    description: 'A datagram that has waited this long for the channel is dropped.',
  }),
});

export type RadioParams = z.output<z.ZodObject<ReturnType<typeof radioParams>>>;

/** The link model that the parameters choose, and its data rate. */
export function radioOf(params: RadioParams, own: Pick<RadioConfig, 'accessClasses' | 'encapsulation'>) {
  const { standard, rangeM, mtuBytes, queueFrames, queueLifetimeMs } = params;
  const { rateMbps = standard === '802.11b' ? 11 : 6 } = params;
  const rates: readonly number[] = RATES_MBPS[standard];
  if (!rates.includes(rateMbps))
    throw new KeyError(
      ['rateMbps'],
      `${standard} has no rate of ${rateMbps}; choose from ${rates.join(', ')}`,
    );
  const fading =
    params.propagation === 'fading' ? { exponent: params.lossExponent, shape: params.fadingShape } : null;
  const config = { ...own, standard, rateMbps, rangeM, fading, mtuBytes, queueFrames, queueLifetimeMs };
  return { radio: LINK_MODELS.wifi(config), rateMbps };
}

/** The set-up of the ns-3 runs that the wireless models are checked against. */
export const NS3_SETUP = { schemes: ['none'], crypto: 'modelled' };
