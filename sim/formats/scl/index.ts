// Reads IEC 61850's configuration language (.scd, .cid, .icd, .sed): who publishes what, and to whom.
import { plainText } from '../../base/plain-text.ts';
import type { FileNote } from '../file-notes.ts';
import { descriptionOf, type Description } from './description.ts';
import { frequencyFinder } from './frequencies.ts';
import { joinDescriptions, type ControlBlock, type Joined, type JoinedBlock } from './join.ts';
import { notesOn } from './notes.ts';
import { subscribersOf } from './subscribers.ts';
import { readTree } from './tree.ts';

export interface Scl {
  ieds: string[];
  blocks: ControlBlock[];
  subNetworks: Joined['subNetworks'];
  /** The IEDs that it names as publishers or subscribers, and does not describe. */
  absentIeds: string[];
  notes: FileNote[];
  /** Those of the notes that hold for any run of its control blocks. */
  runNotes: string[];
  /** What each of its files says, for joining them with more. */
  descriptions: Description[];
}

/** No merging unit takes this many samples in a cycle, so such a rate is per second. */
const RATE_PER_SECOND_FROM = 1000;

const countsPerCycle = ({ sampling }: JoinedBlock) =>
  sampling !== undefined &&
  (sampling.smpRate === undefined ||
    (sampling.smpMod === 'SmpPerPeriod' && sampling.smpRate < RATE_PER_SECOND_FROM));

function stationOf(descriptions: Description[]): Scl {
  const joined = joinDescriptions(descriptions);
  const { subscribers, outcomes } = subscribersOf(joined.blocks, joined.inputs, joined.nodesOf);
  const frequencyOf = frequencyFinder(descriptions.flatMap(({ frequencies }) => frequencies.statements));
  const blocks = joined.blocks.map((block): ControlBlock => {
    const { kind, ied, reference, label, confRev, address, subNetwork, dataSet, sampling } = block;
    return {
      kind,
      ied: plainText(ied),
      reference,
      label,
      confRev,
      address,
      subNetwork,
      dataSet,
      sampling,
      frequency: countsPerCycle(block) ? frequencyOf(ied, block.members) : undefined,
      subscribers: [...new Set([...subscribers.get(block)!].map(plainText))],
    };
  });
  const mentioned = new Set([
    ...joined.blocks.flatMap(({ listed }) => listed),
    ...joined.inputs.flatMap(({ attributes }) => attributes.iedName ?? []),
  ]);
  const { notes, inRuns } = notesOn(joined, blocks, outcomes);
  return {
    ieds: [...joined.nodesOf.keys()].map(plainText),
    blocks,
    subNetworks: joined.subNetworks.map((network) => ({ ...network, ieds: network.ieds.map(plainText) })),
    absentIeds: [...mentioned].filter((name) => !joined.nodesOf.has(name)).map(plainText),
    notes,
    runNotes: inRuns,
    descriptions,
  };
}

/** Bad input throws an InputError, to which the caller adds the file's name. */
export const readScl = async (file: File): Promise<Scl> =>
  stationOf([descriptionOf(file.name, await readTree(file))]);

/** The one station that these files describe, whatever their order. */
export const joinScl = (parts: Scl[]): Scl =>
  parts.length === 1 ? parts[0]! : stationOf(parts.flatMap(({ descriptions }) => descriptions));
