// The report of a finished run, which `run --report` and the page both save.
import manifest from '../../../package.json' with { type: 'json' };
import { sha256Of } from '../../base/sha256.ts';
import { listed, number, shortList } from '../../base/wording.ts';
import { NOTE_HEADINGS } from '../../formats/file-notes.ts';
import type { Scene } from '../../kinds/scene.ts';
import { withBadges } from '../../run/badges.ts';
import type { Result } from '../../run/result.ts';
import type { Prepared } from '../../scenarios/prepare.ts';
import { understoodIn } from '../../scenarios/understood.ts';
import { chartsOf } from '../lab/charts/index.ts';
import type { RunChart } from '../lab/charts/lane-charts.ts';
import { deadlineOf, raceChart } from '../lab/charts/race.ts';
import { interventionsTable, parameterTables, priceTables } from './assumptions.ts';
import type { Block, Document } from './html.ts';
import { networkBlocks, streamBlocks } from './network.ts';
import {
  conditionsOf,
  deliveriesTable,
  kindTables,
  missesTable,
  phasesTable,
  SIZES,
  standingsTable,
  warningsOn,
} from './tables.ts';

export interface InputFile {
  name: string;
  bytes: number;
  sha256: string;
}

export const inputFile = async (file: File): Promise<InputFile> => ({
  name: file.name,
  bytes: file.size,
  sha256: await sha256Of(file),
});

/** The Lab keeps a place for a chart with nothing in it, but paper need not. */
const hasValues = ({ figure }: RunChart) =>
  figure.type === 'bars'
    ? figure.bars.some(({ parts }) => parts.length > 0)
    : figure.type === 'map' || figure.series.some(({ points }) => points.length > 0);

const fileNotes = (prepared: Prepared): Block[] =>
  understoodIn(prepared).files.map(({ name, ...summary }) => ({
    caption: `From ${name}`,
    items: (['taken', 'assumed', 'leftOut'] as const).flatMap((about) =>
      summary[about].map((note) => `${NOTE_HEADINGS[about]}: ${note}`),
    ),
  }));

function repeatBlocks({ digest, wireDigest }: Result, inputs: InputFile[], command: string): Block[] {
  const where = inputs.length > 0 ? ', with each input file at the path that is given below' : '';
  return [
    `The digest is ${digest}. It is a hash of every delivery’s times, size and outcome.${wireDigest ? ` The digest of the real authenticators is ${wireDigest}.` : ''} With Sigscope ${manifest.version}, this command gives the same digest. Run it in a POSIX shell${where}.`,
    { command },
    {
      caption: 'Input files',
      items: inputs.map(({ name, bytes, sha256 }) => `${name}, ${number(bytes)} bytes, SHA-256 ${sha256}`),
    },
  ];
}

/** `command` repeats the run from the `inputs`. */
export function reportOf(prepared: Prepared, plain: Result, inputs: InputFile[], command: string): Document {
  const { setup, attachments } = prepared;
  const { kind, plan, scenario } = setup;
  const result = withBadges(plain);
  const { verdict, lanes, digest } = result;
  const scene = plan.scene as Scene;
  const { raceTitle, sets } = chartsOf(scene);
  const deadlines = plan.deadlinesMs?.length ? plan.deadlinesMs : [undefined];
  const deadline = deadlineOf(deadlines.map((deadlineMs = scenario.deadlineMs) => ({ deadlineMs })));
  const props = { result, deadline, frameBytes: scene.frameBytes };
  const charts = [...new Set(sets.flatMap((set) => set.charts))]
    .map((chart) => chart(props))
    .filter(hasValues);
  const files = [...attachments.keys()].map((name) => name.split(/[/\\]/).at(-1)!);
  return {
    title: `${kind.name}: ${listed(plain.lanes.map(({ label }) => label))}`,
    subtitle: `A report from Sigscope ${manifest.version}${files.length > 0 ? ` on ${shortList(files)}` : ''}. ${conditionsOf(result)}`,
    footer: `Sigscope ${manifest.version} · digest ${digest} · simulated figures`,
    sections: [
      {
        heading: 'Verdict',
        blocks: [
          { lead: verdict.headline },
          verdict.detail,
          { items: [...plain.lanes.flatMap(warningsOn), ...result.notes] },
          'Every figure is simulated from the assumptions and prices below. This report is not a test of any device, and claims conformance to no standard.',
          { charts: [raceChart(raceTitle, props)] },
          standingsTable(result),
        ],
      },
      {
        heading: 'Results',
        blocks: [
          deliveriesTable(result, SIZES),
          missesTable(result),
          phasesTable(result),
          ...kindTables(result),
        ],
      },
      { heading: 'Network', blocks: networkBlocks(setup, result) },
      { heading: 'Streams', blocks: streamBlocks(setup, lanes) },
      { heading: 'Charts', blocks: [{ charts }] },
      {
        heading: 'Assumptions',
        blocks: [...fileNotes(prepared), interventionsTable(setup), ...parameterTables(prepared)],
      },
      {
        heading: 'Prices',
        blocks: [
          'A processor’s time is the sum of these prices. Each is published, measured, user-supplied or estimated.',
          ...priceTables(lanes),
        ],
      },
      { heading: 'Repeating the run', blocks: repeatBlocks(result, inputs, command) },
    ],
  };
}
