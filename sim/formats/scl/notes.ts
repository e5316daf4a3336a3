// What was taken from SCL files, what was assumed, and what was left out.
import { group } from 'd3-array';
import { sum } from '../../base/math.ts';
import { plural, shortList } from '../../base/wording.ts';
import { assumed, leftOut, notesOf, taken, warnAssumed, warnLeftOut, type FileNote } from '../file-notes.ts';
import { TEXT_BYTES } from './data-sets.ts';
import type { Description } from './description.ts';
import { HERTZ } from './frequencies.ts';
import type { ControlBlock, Joined } from './join.ts';
import { SUB_NETWORK_MBPS } from './limits.ts';
import type { ExtRefInput, ExtRefOutcome } from './subscribers.ts';

type Place = Pick<ExtRefInput, 'fileName' | 'line'>;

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
  const stray = [...new Set(addressed)].filter((key) => !keys.has(key));
  const idle = blocks.filter(({ dataSet }) => !dataSet);
  const followed = disputes.map(({ what, fileName }) => `${what} from ${fileName}`);
  return notesOf(
    taken(
      `${files.length > 1 ? `${files.length} SCL files make one station of` : 'Read'} ${plural(nodesOf.size, 'IED')}, with ${blocks.length - svBlocks} GOOSE and ${svBlocks} SV control blocks and ${plural(subscriptions, 'subscription')}.`,
    ),
    repeated.length > 0 &&
      taken(
        `Merged the copies of ${plural(repeated.length, 'IED')} that several files describe (${shortList(repeated)}).`,
      ),
    followed.length > 0 &&
      warnAssumed(
        `The files disagree in ${plural(followed.length, 'place')}, and the run takes ${shortList(followed)}.`,
      ),
    gsse.length > 0 &&
      warnLeftOut(`Skipped GSSE, which is not GOOSE: ${shortList(gsse.map(({ reference }) => reference))}.`),
    stray.length > 0 && warnLeftOut(`No control block belongs to the address of ${shortList(stray)}.`),
    idle.length > 0 && leftOut(`Left out ${named(idle)} with no data set to send.`),
  );
}

/** Each takes the number of ExtRefs with that outcome, their lines, and the IEDs that they name. */
const INPUT_NOTES: Record<ExtRefOutcome, (count: string, lines: string, ieds: string) => FileNote> = {
  completed: (count, lines) =>
    assumed(`Matched ${count} with an incomplete path to the one control block that fits (${lines}).`),
  carriedTwice: (count, lines) =>
    warnAssumed(
      `Several control blocks carry the data of ${count} (${lines}), so all of them are received. A srcCBName would choose one.`,
    ),
  ambiguous: (count, lines) =>
    warnLeftOut(
      `Skipped ${count} whose incomplete path fits several control blocks (${lines}). A srcLDInst and a srcCBName would choose one.`,
    ),
  notCarried: (count, lines) =>
    warnLeftOut(`Skipped ${count} whose data no control block carries (${lines}).`),
  unknownIed: (count, lines, ieds) =>
    warnLeftOut(
      `Skipped ${count} (${lines}) because no file describes ${ieds}. Give the files of all IEDs together.`,
    ),
  unbound: (count, lines) => leftOut(`Skipped ${count} with no iedName (${lines}).`),
};

function inputNotes(joined: Joined, outcomes: { outcome: ExtRefOutcome; input: ExtRefInput }[]): FileNote[] {
  return Object.entries(INPUT_NOTES).flatMap(([id, noteOn]) => {
    const inputs = outcomes.filter(({ outcome }) => outcome === id).map(({ input }) => input);
    const ieds = shortList([...new Set(inputs.flatMap(({ attributes }) => attributes.iedName ?? []))]);
    return inputs.length > 0 ? noteOn(plural(inputs.length, 'ExtRef'), linesOf(joined, inputs), ieds) : [];
  });
}

function networkNotes(joined: Joined, senders: ControlBlock[]): FileNote[] {
  const used = new Set(senders.map(({ subNetwork }) => subNetwork));
  const rated = joined.subNetworks.filter(({ name, mbps }) => used.has(name) && mbps !== undefined);
  const rates = rated.map(({ name, mbps }) => `${name} at ${mbps!} Mbit/s`);
  const hasRate = new Set<string | undefined>(rated.map(({ name }) => name));
  const unrated = senders.filter(({ subNetwork }) => !hasRate.has(subNetwork));
  const twice = joined.blocks.filter(({ hasSecondAddress }) => hasSecondAddress);
  const bad = placesIn(joined, ({ subNetworks }) =>
    subNetworks.flatMap(({ badRateLine }) => badRateLine ?? []),
  );
  const { least, most } = SUB_NETWORK_MBPS;
  return notesOf(
    rates.length > 0 &&
      taken(`Read the BitRate of ${plural(rates.length, 'SubNetwork')}: ${shortList(rates)}.`),
    unrated.length > 0 &&
      assumed(`No BitRate is given for ${plural(unrated.length, 'stream')}, so linkMbps applies.`),
    twice.length > 0 &&
      warnLeftOut(`Left out the second address of ${named(twice)}, so each is sent on one SubNetwork.`),
    bad.length > 0 &&
      warnLeftOut(
        `Skipped ${plural(bad.length, 'BitRate')} (${linesOf(joined, bad)}). It must be a number from ${least} to ${most} Mbit/s, with the multiplier k, M or G.`,
      ),
  );
}

function frequencyNotes(joined: Joined, senders: ControlBlock[]): FileNote[] {
  const perCycle = senders.flatMap(({ reference, frequency }) =>
    frequency ? { reference, ...frequency } : [],
  );
  const known = perCycle.filter(({ hertz }) => hertz !== undefined);
  const disputed = known.filter(({ others }) => others.length > 0);
  const undecided = perCycle.filter(({ hertz, others }) => hertz === undefined && others.length > 0);
  const unstated = perCycle.length - known.length - undecided.length;
  const bad = placesIn(joined, ({ frequencies }) => frequencies.badLines);
  return notesOf(
    ...[...group(known, ({ hertz, source }) => `${hertz!} ${source}`).values()].map((all) => {
      const { hertz, source } = all[0]!;
      const streams = plural(all.length, 'SV stream');
      return source === 'station'
        ? assumed(`The station’s only nominal frequency, ${hertz!} Hz, is assumed for ${streams}.`)
        : taken(`The nominal frequency of ${streams} is ${hertz!} Hz (${source}).`);
    }),
    disputed.length > 0 &&
      warnAssumed(
        `HzRtg and nomFreq disagree for ${named(disputed, 'SV stream')}. The nomFreq counts only where an LNode puts the IED in its voltage level.`,
      ),
    undecided.length > 0 &&
      warnAssumed(
        `Several nominal frequencies could apply to ${named(undecided, 'SV stream')}, so samplesPerS decides. An LNode in one voltage level would choose.`,
      ),
    unstated > 0 &&
      assumed(
        `No nominal frequency is given for ${plural(unstated, 'SV stream')}, so it is 50 Hz, or 60 Hz with samplesPerS: 4800.`,
      ),
    bad.length > 0 &&
      warnLeftOut(
        `Skipped ${plural(bad.length, 'nomFreq')} (${linesOf(joined, bad)}). It must be 0 or a number from ${HERTZ.least} to ${HERTZ.most}.`,
      ),
  );
}

/** What was assumed in working out the sizes of the data sets. */
function sizeNotes(joined: Joined, senders: ControlBlock[]): FileNote[] {
  const text = joined.files.some(({ hasText }) => hasText)
    ? ` and ${TEXT_BYTES} bytes for each text or other type`
    : '';
  const untyped = placesIn(joined, ({ untypedLines }) => untypedLines);
  return notesOf(
    senders.length > 0 &&
      assumed(`Frame sizes follow from the data sets, with integers at their full width${text}.`),
    untyped.length > 0 &&
      assumed(
        `The templates lack the type of ${plural(untyped.length, 'member')} (${linesOf(joined, untyped)}), so q is taken for a quality, t for a time, i and f for numbers, and any other for a boolean.`,
      ),
  );
}

/** `inRuns` leaves out the notes on rates, since a run reports the rates that it really uses. */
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
