import { csvText } from '../../base/csv.ts';
import { settingsText, type BenchResult } from './result.ts';

const NAMES = ['suite', 'id', 'impl', 'label', 'per'] as const;
const FIGURES = ['batch', 'samples', 'bestUs', 'medianUs', 'spreadUs', 'p95Us', 'predictedUs'] as const;
const MACHINE = [
  'browser',
  'cpu',
  'cores',
  'adapter',
  'softwareAdapter',
  'coreBuild',
  'commit',
  'quick',
] as const;

/** Each row repeats the machine, so that files can be joined. */
export const benchCsv = ({ version, environment, cases }: BenchResult): string =>
  csvText([
    [...NAMES, 'params', ...FIGURES, ...MACHINE, 'version'],
    ...cases.map((one) => [
      ...NAMES.map((key) => one[key]),
      settingsText(one.params),
      ...FIGURES.map((key) => one[key]),
      ...MACHINE.map((key) => environment[key]),
      version,
    ]),
  ]);
