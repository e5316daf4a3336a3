// What was taken from SCL files, what was assumed, and what was left out.
import { group } from 'd3-array';
import { sum } from '../../base/math.ts';
import { plural, shortList } from '../../base/wording.ts';
import type { FileNote } from '../file-notes.ts';
import { TEXT_BYTES } from './data-sets.ts';
import type { Description } from './description.ts';
import { HERTZ } from './frequencies.ts';
import type { ControlBlock, Joined } from './join.ts';
import { SUB_NETWORK_MBPS } from './limits.ts';
import type { ExtRefInput, ExtRefOutcome } from './subscribers.ts';

type Place = Pick<ExtRefInput, 'fileName' | 'line'>;

/** A note about some items, or none if there are none. */
function about<Item>(
  kind: FileNote['about'],
  items: Item[],
  text: (items: Item[]) => string,
  isWarning = false,
): FileNote[] {
  return items.length > 0 ? [{ about: kind, text: text(items), ...(isWarning && { isWarning }) }] : [];
}

const WARNING = true;

/** Such as "2 control blocks (A, B)". */
const named = (blocks: { reference: string }[], noun = 'control block') =>
  `${plural(blocks.length, noun)} (${shortList(blocks.map(({ reference }) => reference))})`;

/** The file is named only if there are several. */
function linesOf({ files }: Joined, places: Place[]): string {
  if (files.length > 1) return shortList(places.map(({ fileName, line }) => `${fileName} line ${line}`));
  return `${places.length > 1 ? 'lines' : 'line'} ${shortList(places.map(({ line }) => String(line)))}`;
}

const placesIn = ({ files }: Joined, lines: (file: Description) => number[]): Place[] =>
  files.flatMap((file) => lines(file).map((line) => ({ fileName: file.fileName, line })));

function contentNotes(joined: Joined, blocks: ControlBlock[]): FileNote[] {
  const { files, nodesOf, repeated, disputes } = joined;
  const svBlocks = blocks.filter(({ kind }) => kind === 'sv').length;
  const subscriptions = sum(blocks.map(({ subscribers }) => subscribers.length));
  const gsse = [...new Map(files.flatMap((file) => file.gsse).map((one) => [one.key, one])).values()];
  const keys = new Set([...joined.blocks, ...gsse].map(({ key }) => key));
  const addressed = files.flatMap(({ subNetworks }) =>
    subNetworks.flatMap(({ addresses }) => [...addresses.keys()]),
  );
  return [
    {
      about: 'taken',
      text: `${files.length > 1 ? `${files.length} SCL files make one station of` : 'Read'} ${plural(nodesOf.size, 'IED')}, with ${blocks.length - svBlocks} GOOSE and ${svBlocks} SV control blocks and ${plural(subscriptions, 'subscription')}.`,
    },
    ...about(
      'taken',
      repeated,
      () =>
        `Merged the copies of ${plural(repeated.length, 'IED')} that several files describe (${shortList(repeated)}).`,
    ),
    ...about(
      'assumed',
      disputes.map(({ what, fileName }) => `${what} from ${fileName}`),
      (all) => `The files disagree in ${plural(all.length, 'place')}, and the run takes ${shortList(all)}.`,
      WARNING,
    ),
    ...about(
      'leftOut',
      gsse,
      () => `Skipped GSSE, which is not GOOSE: ${shortList(gsse.map(({ reference }) => reference))}.`,
      WARNING,
    ),
    ...about(
      'leftOut',
      [...new Set(addressed)].filter((key) => !keys.has(key)),
      (stray) => `No control block belongs to the address of ${shortList(stray)}.`,
      WARNING,
    ),
    ...about(
      'leftOut',
      blocks.filter(({ dataSet }) => !dataSet),
      (idle) => `Left out ${named(idle)} with no data set to send.`,
    ),
  ];
}

function inputNotes(joined: Joined, outcomes: { outcome: ExtRefOutcome; input: ExtRefInput }[]): FileNote[] {
  const byOutcome = group(outcomes, ({ outcome }) => outcome);
  const inputs = (outcome: ExtRefOutcome) => byOutcome.get(outcome)?.map(({ input }) => input) ?? [];
  const on = (
    outcome: ExtRefOutcome,
    kind: FileNote['about'],
    text: (count: string, lines: string) => string,
    isWarning = false,
  ) =>
    about(
      kind,
      inputs(outcome),
      (all) => text(plural(all.length, 'ExtRef'), linesOf(joined, all)),
      isWarning,
    );
  const absent = shortList([...new Set(inputs('unknownIed').map(({ attributes }) => attributes.iedName!))]);
  return [
    ...on(
      'completed',
      'assumed',
      (count, lines) =>
        `Matched ${count} with an incomplete path to the one control block that fits (${lines}).`,
    ),
    ...on(
      'carriedTwice',
      'assumed',
      (count, lines) =>
        `Several control blocks carry the data of ${count} (${lines}), so all of them are received. A srcCBName would choose one.`,
      WARNING,
    ),
    ...on(
      'ambiguous',
      'leftOut',
      (count, lines) =>
        `Skipped ${count} whose incomplete path fits several control blocks (${lines}). A srcLDInst and a srcCBName would choose one.`,
      WARNING,
    ),
    ...on(
      'notCarried',
      'leftOut',
      (count, lines) => `Skipped ${count} whose data no control block carries (${lines}).`,
      WARNING,
    ),
    ...on(
      'unknownIed',
      'leftOut',
      (count, lines) =>
        `Skipped ${count} (${lines}) because no file describes ${absent}. Give the files of all IEDs together.`,
      WARNING,
    ),
    ...on('unbound', 'leftOut', (count, lines) => `Skipped ${count} with no iedName (${lines}).`),
  ];
}

function networkNotes(joined: Joined, senders: ControlBlock[]): FileNote[] {
  const used = new Set(senders.map(({ subNetwork }) => subNetwork));
  const rated = joined.subNetworks.filter(({ name, mbps }) => used.has(name) && mbps !== undefined);
  const hasRate = new Set<string | undefined>(rated.map(({ name }) => name));
  const { least, most } = SUB_NETWORK_MBPS;
  return [
    ...about(
      'taken',
      rated.map(({ name, mbps }) => `${name} at ${mbps!} Mbit/s`),
      (all) => `Read the BitRate of ${plural(all.length, 'SubNetwork')}: ${shortList(all)}.`,
    ),
    ...about(
      'assumed',
      senders.filter(({ subNetwork }) => !hasRate.has(subNetwork)),
      (all) => `No BitRate is given for ${plural(all.length, 'stream')}, so linkMbps applies.`,
    ),
    ...about(
      'leftOut',
      joined.blocks.filter(({ hasSecondAddress }) => hasSecondAddress),
      (all) => `Left out the second address of ${named(all)}, so each is sent on one SubNetwork.`,
      WARNING,
    ),
    ...about(
      'leftOut',
      placesIn(joined, ({ subNetworks }) => subNetworks.flatMap(({ badRateLine }) => badRateLine ?? [])),
      (all) =>
        `Skipped ${plural(all.length, 'BitRate')} (${linesOf(joined, all)}). It must be a number from ${least} to ${most} Mbit/s, with the multiplier k, M or G.`,
      WARNING,
    ),
  ];
}

function frequencyNotes(joined: Joined, senders: ControlBlock[]): FileNote[] {
  const perCycle = senders.flatMap(({ reference, frequency }) =>
    frequency ? { reference, ...frequency } : [],
  );
  const known = perCycle.filter(({ hertz }) => hertz !== undefined);
  const stated = group(known, ({ hertz, source }) => `${hertz!} ${source}`);
  return [
    ...[...stated.values()].flatMap((all) => {
      const { hertz, source } = all[0]!;
      const streams = plural(all.length, 'SV stream');
      return source === 'station'
        ? about(
            'assumed',
            all,
            () => `The station’s only nominal frequency, ${hertz!} Hz, is assumed for ${streams}.`,
          )
        : about('taken', all, () => `The nominal frequency of ${streams} is ${hertz!} Hz (${source}).`);
    }),
    ...about(
      'assumed',
      known.filter(({ others }) => others.length > 0),
      (all) =>
        `HzRtg and nomFreq disagree for ${named(all, 'SV stream')}. The nomFreq counts only where an LNode puts the IED in its voltage level.`,
      WARNING,
    ),
    ...about(
      'assumed',
      perCycle.filter(({ hertz, others }) => hertz === undefined && others.length > 0),
      (all) =>
        `Several nominal frequencies could apply to ${named(all, 'SV stream')}, so samplesPerS decides. An LNode in one voltage level would choose.`,
      WARNING,
    ),
    ...about(
      'assumed',
      perCycle.filter(({ hertz, others }) => hertz === undefined && others.length === 0),
      (all) =>
        `No nominal frequency is given for ${plural(all.length, 'SV stream')}, so it is 50 Hz, or 60 Hz with samplesPerS: 4800.`,
    ),
    ...about(
      'leftOut',
      placesIn(joined, ({ frequencies }) => frequencies.badLines),
      (all) =>
        `Skipped ${plural(all.length, 'nomFreq')} (${linesOf(joined, all)}). It must be 0 or a number from ${HERTZ.least} to ${HERTZ.most}.`,
      WARNING,
    ),
  ];
}

/** What was assumed in working out the sizes of the data sets. */
function sizeNotes(joined: Joined, senders: ControlBlock[]): FileNote[] {
  const text = joined.files.some(({ hasText }) => hasText)
    ? ` and ${TEXT_BYTES} bytes for each text or other type`
    : '';
  return [
    ...about(
      'assumed',
      senders,
      () => `Frame sizes follow from the data sets, with integers at their full width${text}.`,
    ),
    ...about(
      'assumed',
      placesIn(joined, ({ untypedLines }) => untypedLines),
      (all) =>
        `The templates lack the type of ${plural(all.length, 'member')} (${linesOf(joined, all)}), so q is taken for a quality, t for a time, i and f for numbers, and any other for a boolean.`,
    ),
  ];
}

/** `inRuns` leaves out what a run says in its own words, from the settings that it really has. */
export function notesOn(
  joined: Joined,
  blocks: ControlBlock[],
  outcomes: { outcome: ExtRefOutcome; input: ExtRefInput }[],
) {
  const senders = blocks.filter(({ dataSet }) => dataSet);
  const general = [...contentNotes(joined, blocks), ...inputNotes(joined, outcomes)];
  const rates = [...networkNotes(joined, senders), ...frequencyNotes(joined, senders)];
  const sizes = sizeNotes(joined, senders);
  const notes = [...general, ...rates, ...sizes];
  const isRepeated = (note: FileNote) =>
    note.isWarning === true || sizes.includes(note) || (general.includes(note) && note.about !== 'taken');
  return { notes, inRuns: notes.filter(isRepeated).map(({ text }) => text) };
}
