// Table I: eight schemes, graded on twelve properties.
import type { Degree, Qualities } from '../../../auth/traits.ts';
import { compareSchemes, type Compared } from '../../../run/comparison.ts';
import { WHERE, type Claim, type Section } from '../paper.ts';
import type { LaneConfig, ExperimentResult, Experiment } from '../experiment.ts';
import { COMMANDS, HORS, RA, RSA, sameOrder, TRAPDOOR, TV_HORS } from './lanes.ts';

const COLUMNS: LaneConfig[] = [
  RA,
  RSA,
  { id: 'amortized', label: 'Amortized' },
  HORS,
  TV_HORS,
  TRAPDOOR,
  { id: 'tesla', label: 'TESLA' },
  { id: 'hmac', label: 'Pairwise MACs' },
];

const STATION: Experiment = {
  name: 'The schemes of RA’s Table I',
  scenario: { ...COMMANDS.scenario, crypto: 'modelled', bays: 16, drainS: 1, schemes: COLUMNS },
};

function columns({ setup }: ExperimentResult): Compared[] {
  const all = compareSchemes(setup);
  return COLUMNS.map(({ id }) => all.find((compared) => compared.id === id)!);
}

const MARKS: Record<Degree, string> = { yes: '●', partly: '◐', no: '○' };

const declared = (
  row: number,
  title: string,
  published: string,
  of: (result: ExperimentResult) => Degree[],
): Claim => ({
  id: `property-${row}`,
  title: `${row}. ${title}`,
  kind: 'input',
  from: 'scheme',
  unit: '',
  published,
  run: STATION,
  where: WHERE.comparison,
  ours: (result) =>
    of(result)
      .map((degree) => MARKS[degree])
      .join(''),
});

const quality = (key: keyof Qualities) => (result: ExperimentResult) =>
  columns(result).map(({ qualities }) => qualities[key]);

export const qualities: Section = {
  title: 'Qualities (Table I)',
  note: `Ours is what each scheme declares, which follows this table: ● yes, ◐ partly, ○ no, for ${COLUMNS.map(({ label }) => label).join(', ')}.`,
  claims: [
    declared(2, 'Scales to many receivers', '●●●○◐●●○', quality('scalable')),
    declared(3, 'One public key lasts', '●●●○◐●●●', quality('lastingKey')),
    declared(4, 'Needs no synchronisation', '●●○●○●○●', quality('clockFree')),
    declared(5, 'Verifies at once', '●●○●●●○●', quality('immediate')),
    declared(6, 'Stays secure over time', '●●●●○●○●', quality('timeless')),
    {
      ...declared(7, 'Convinces a third party', '●●●●●●●○', ({ lane }) =>
        COLUMNS.map((config) => (lane(config).of.scheme.capabilities.signature ? 'yes' : 'no')),
      ),
      note: 'We deny it of TESLA, whose keys become public.',
    },
    declared(8, 'Tolerates loss', '●●◐●◐●◐●', quality('lossTolerant')),
  ],
};

/** A lower grade is a better one. Those that the paper gives as varying are left out. */
const graded = (
  row: number,
  title: string,
  grades: (number | undefined)[],
  costs: (result: ExperimentResult) => number[],
): Claim => ({
  id: `property-${row}`,
  title: `${row}. ${title}`,
  kind: 'predicted',
  from: row === 1 ? 'simulator' : 'scheme',
  unit: '%',
  published: 100,
  implied: true,
  run: STATION,
  where: row === 1 ? WHERE.latency : WHERE.comparison,
  ours: (result) => sameOrder(grades, costs(result)),
});

const meanLatencies = ({ lane }: ExperimentResult) => COLUMNS.map((config) => lane(config).latencyUs.mean!);

const onlineTimes = (result: ExperimentResult) =>
  columns(result).map(({ sign, verify }) => sign!.us + verify!.us);

const bytesOf = (part: 'authenticator' | 'verifier' | 'signer') => (result: ExperimentResult) =>
  columns(result).map((scheme) => scheme[`${part}Bytes`]!);

export const grades: Section = {
  title: 'Grades (Table I)',
  note: 'The paper gives no thresholds, so this is the share of differently graded pairs that our figures put in its order, with 15 receivers. Our HORS and TV-HORS keep only a few keys at a time.',
  claims: [
    graded(1, 'Fit for deadlines, by mean latency', [0, 1, 1, 0, 0, 1, 1, 0], meanLatencies),
    graded(9, 'Online time', [0, 3, 2, 0, 1, 3, 0, 0], onlineTimes),
    graded(10, 'Bytes per message', [0, 0, 0, 2, 0, 2, 0, 2], bytesOf('authenticator')),
    graded(11, 'Verifier’s storage', [0, 0, 0, 2, 1, 0, 0, 0], bytesOf('verifier')),
    graded(12, 'Signer’s storage', [2, undefined, undefined, 2, 1, 1, 0, 1], bytesOf('signer')),
  ],
};
