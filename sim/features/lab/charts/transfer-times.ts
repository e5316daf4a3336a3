// The shares of a substation's transfer time, against the budgets of each stream's class.
import { duration, durationOrDash } from '../../../base/wording.ts';
import type { Bar } from '../../../charts/figure.ts';
import { PARTS, tightestShare, type Part } from '../../../kinds/substation/transfer-times.ts';
import { fromZero, lanesOf, SIMULATED, type ChartSet, type LabChart } from './lane-charts.ts';

const shareChart =
  (part: Part): LabChart =>
  ({ result }) => {
    const lanes = lanesOf(result, 'substation');
    const bars = lanes.map((lane): Bar => {
      const { label, color } = lane;
      const share = tightestShare(lane, part);
      const failed = share && share.used > 1;
      return {
        label,
        color,
        parts: share ? [{ name: 'Budget used', value: 100 * share.used }] : [],
        text: durationOrDash(share?.worstUs ?? null),
        status: share && (failed ? '✕ over' : '✓ within'),
        failed,
      };
    });
    const budgets = new Set(
      lanes[0]!.transferTimes!.map(
        (times) => `the ${duration(times[part].budgetUs)} that ${times.class} allows`,
      ),
    );
    const title = `The ${part}’s share`;
    const subtitle = `worst, of ${budgets.size === 1 ? [...budgets][0]! : 'each class’s budget'}`;
    return {
      name: `${part}-share`,
      sentence: `${title}, ${subtitle}: ${bars.map(({ label, text }) => `${label} ${text}`).join('; ')}.`,
      figure: {
        type: 'bars',
        title,
        subtitle,
        x: { ...fromZero('Budget used', '%'), limit: { label: 'budget', value: 100 } },
        bars,
        squeezes: true,
        notes: SIMULATED,
      },
    };
  };

export const TRANSFER_TIMES: ChartSet = { name: 'Transfer time', charts: PARTS.map(shareChart) };
