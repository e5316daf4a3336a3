// Where each lane stands, as the command's report and the page's both tabulate it.
import { durationOrDash, percent } from '../base/wording.ts';
import { standingOf } from './eligibility.ts';
import type { TextTable } from './kind.ts';
import type { Result } from './result.ts';

export function standingsTable({ lanes, verdict }: Result): TextTable {
  const hasForms = lanes.some(({ shortFormRatio }) => shortFormRatio !== null);
  const hasDry = lanes.some(({ runsDryAtS }) => runsDryAtS !== null);
  return {
    caption: 'Standings',
    columns: [
      'scheme',
      'standing',
      'mean',
      ...(hasForms ? ['short form'] : []),
      ...(hasDry ? ['runs dry at'] : []),
    ],
    rows: lanes.map((lane) => {
      const { label, latencyUs, shortFormRatio, runsDryAtS } = lane;
      return [
        label,
        standingOf(lane, verdict.winner),
        durationOrDash(latencyUs.mean),
        ...(hasForms ? [shortFormRatio === null ? '–' : percent(shortFormRatio, 1)] : []),
        ...(hasDry ? [durationOrDash(runsDryAtS === null ? null : 1e6 * runsDryAtS)] : []),
      ];
    }),
  };
}
