// The radio's parameters, which vehicles and ad hoc networks share.
import { z } from 'zod';
import { KeyError } from '../../base/input-error.ts';
import { choice, count, quantity } from '../../base/parameter.ts';
import { LINK_MODELS } from '../../net/models.ts';
import type { RadioConfig } from '../../net/wifi/config.ts';
import { RATES_MBPS, STANDARDS, type Standard } from '../../net/wifi/phy.ts';

export const MOST_NODES = 3000;

export const ONLY_WIFI = { key: 'standard', values: STANDARDS };

/** `others` are the kind's radios besides 802.11. */
export const radioParams = <const Other extends string = never>(
  usual: Pick<RadioConfig, 'standard' | 'rangeM'>,
  others: Other[] = [],
) => ({
  movement: z.string().min(1).optional(),
  movementStartS: quantity({
    title: 'Trace start',
    unit: 's',
    min: 0,
    max: 2_592_000,
    default: 0,
    description: 'With a movement file: how far into it the run begins.',
  }),
  standard: choice<Standard | Other>([...STANDARDS, ...others], {
    title: 'Radio',
    resets: 'rateMbps',
    default: usual.standard,
    description: 'Sets how the channel is shared, and which other settings apply.',
  }),
  rateMbps: z
    .literal([...new Set(Object.values(RATES_MBPS).flat())].sort((a, b) => a - b))
    .optional()
    .meta({
      title: 'Data rate',
      onlyWith: ONLY_WIFI,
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
    description:
      'Messages are meant for those this near. An 802.11 frame is heard this far, or with fading, heard at its mean power.',
  }),
  propagation: choice(['range', 'fading'], {
    title: 'Propagation',
    onlyWith: ONLY_WIFI,
    default: 'range',
    description: 'A sharp range, or log-distance loss with Nakagami fading.',
  }),
  lossExponent: quantity({
    title: 'Loss exponent',
    onlyWith: ONLY_WIFI,
    min: 2,
    max: 6,
    default: 2.5,
    description: 'With fading or congestion control: mean power falls as distance to this power.',
  }),
  fadingShape: count({
    title: 'Fading shape',
    onlyWith: ONLY_WIFI,
    min: 1,
    max: 10,
    default: 3,
    description: 'With fading: Nakagami’s m. 1 is Rayleigh, and more is steadier.',
  }),
  mtuBytes: count({
    title: 'MTU',
    onlyWith: ONLY_WIFI,
    unit: 'bytes',
    min: 256,
    max: 2304,
    default: 1500,
    description: 'Longer datagrams are fragmented, and lost if any fragment is.',
  }),
  queueFrames: count({
    title: 'Radio queue',
    onlyWith: ONLY_WIFI,
    unit: 'frames',
    min: 1,
    max: 10_000,
    default: 500,
    description: 'The most frames that wait for the channel.',
  }),
  queueLifetimeMs: quantity({
    title: 'Queue lifetime',
    onlyWith: ONLY_WIFI,
    unit: 'ms',
    min: 1,
    max: 1_000_000,
    default: 500,
    description: 'A datagram that has waited this long for the channel is dropped.',
  }),
});

export type RadioParams = Omit<z.output<z.ZodObject<ReturnType<typeof radioParams>>>, 'standard'>;

/** The 802.11 model that the parameters describe, and its data rate. */
export function radioOf(
  params: RadioParams & { standard: Standard },
  { accessClasses, encapsulation }: Pick<RadioConfig, 'accessClasses' | 'encapsulation'>,
) {
  const { standard, rangeM, lossExponent, mtuBytes, queueFrames, queueLifetimeMs } = params;
  const { rateMbps = standard === '802.11b' ? 11 : 6 } = params;
  const rates: readonly number[] = RATES_MBPS[standard];
  if (!rates.includes(rateMbps))
    throw new KeyError(
      ['rateMbps'],
      `${standard} has no rate of ${rateMbps}; choose from ${rates.join(', ')}`,
    );
  const fading =
    params.propagation === 'fading' ? { exponent: lossExponent, shape: params.fadingShape } : null;
  const config = {
    accessClasses,
    encapsulation,
    standard,
    rateMbps,
    rangeM,
    lossExponent,
    fading,
    mtuBytes,
    queueFrames,
    queueLifetimeMs,
  };
  return { radio: LINK_MODELS.wifi(config), rateMbps };
}

/** The set-up of the ns-3 runs that the wireless models are checked against. */
export const NS3_SETUP = { schemes: ['none'], crypto: 'modelled' };
