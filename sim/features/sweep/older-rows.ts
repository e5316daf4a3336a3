// Rows that were stored before they recorded why a lane cannot win. The rule is applied to the values that they have.
import { SCHEMES, schemeById } from '../../auth/registry.ts';
import { SAMPLE_STREAM } from '../../auth/layer/sample-stream.ts';
import { cautionOf } from '../../auth/traits.ts';
import { disqualificationOf, type LaneFacts } from '../../run/eligibility.ts';
import { RADIO_TOLERANCE } from '../../kinds/wireless/channel-monitor.ts';
import type { SweepRow } from './row.ts';

type StoredRow = Omit<SweepRow, 'cannotWin'> & Partial<SweepRow>;

/** Such rows hold 0 for a share or a mean of nothing. Each pattern is followed by what its figures are divided by. */
const QUOTIENTS: [RegExp, divisor: string][] = [
  [/^(onTime|delivery)Ratio$/, 'expected'],
  [/^phasesUs\./, 'deliveryRatio'],
  [/PerMessage$/, 'sent'],
];

function factsOf({ scheme: id, securityBits, coveredBits, metrics }: StoredRow): LaneFacts {
  const figure = (name: string) => metrics[name] ?? 0;
  // A plug-in may not be loaded. Like a declared scheme, it is a signature with only a security level to judge by.
  const scheme = SCHEMES.find((one) => one.id === id) ?? schemeById('declared');
  const traits = scheme.traits(scheme.params.parse({}), SAMPLE_STREAM);
  // Only the radio scenarios have a channel, and only they tolerate misses.
  const isRadio = 'channelLoad' in metrics;
  const hasOtherReceivers = isRadio || figure('expected') !== figure('sent');
  // Of the schemes that such rows can name, only this one takes more than one receiver to forge.
  const forger = id === 'multi-mac' ? 'coalition' : 'receiver';
  return {
    coveredBits: coveredBits ?? 'all',
    caution: cautionOf({ ...traits, securityBits: securityBits ?? 0 })?.level ?? null,
    forgeableBy: scheme.capabilities.proves === 'group' && hasOtherReceivers ? forger : null,
    deceptions: figure('forged.accepted') + figure('tampered.accepted'),
    runsDryAtS: null,
    verifiedAny: figure('deliveryRatio') > 0,
    meetsDeadline: figure('onTimeRatio') >= (isRadio ? 1 - RADIO_TOLERANCE : 1),
  };
}

/** Whether a row was judged without the figures that only newer ones have. */
export const isOlder = ({ status, metrics }: SweepRow): boolean =>
  status === 'ok' && !('runsDryAtS' in metrics);

/** Adds `cannotWin` to an older row. A current row is returned unchanged. */
export function upToDate(row: StoredRow): SweepRow {
  if (row.cannotWin !== undefined) return row as SweepRow;
  if (row.status !== 'ok') return { ...row, cannotWin: null };
  const isOfNothing = (id: string) =>
    QUOTIENTS.some(([pattern, divisor]) => pattern.test(id) && row.metrics[divisor] === 0);
  const metrics = Object.entries(row.metrics).map(
    ([id, value]) => [id, isOfNothing(id) ? null : value] as const,
  );
  return { ...row, cannotWin: disqualificationOf(factsOf(row)), metrics: Object.fromEntries(metrics) };
}
