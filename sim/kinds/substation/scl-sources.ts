// Builds a station from an SCL file, whose control blocks publish their data sets to their subscribers.
import { InputError } from '../../base/input-error.ts';
import { plainText } from '../../base/plain-text.ts';
import { noteOn, number, plural } from '../../base/wording.ts';
import { readStatus } from '../../formats/iec61850/goose.ts';
import type { OpenedFile } from '../../formats/open-file.ts';
import { joinScl, type Scl } from '../../formats/scl/index.ts';
import type { ControlBlock } from '../../formats/scl/join.ts';
import { holding } from '../../run/attachments.ts';
import { gooseBitsFor, uncoveredNotes } from './goose-payload.ts';
import { withTripAt } from './goose-trip.ts';
import { gooseSource } from './goose-source.ts';
import { MOST_STREAMS, schemesFor, type Substation } from './params.ts';
import { SAMPLE_RATES } from './sample-rates.ts';
import { usualAddressing, type StreamSource } from './source.ts';
import { SAMPLES_PER_CYCLE } from './sv-payload.ts';
import { NINE_TWO_LE_BYTES, svSource } from './sv-source.ts';
import { namedWiring, type Traffic, type Wiring } from './wiring.ts';

type Sender = ControlBlock & Required<Pick<ControlBlock, 'dataSet'>> & { id: string };

/** The one station that a run's SCL files describe, if it has any. */
export function sclOf(files: OpenedFile[]): Scl | undefined {
  const twice = files.find(({ name }, i) => files.findIndex((other) => other.name === name) < i);
  if (twice)
    throw new InputError(`${twice.name} is given twice; give each file once, under a name of its own`);
  return files.length > 0
    ? joinScl(files.map((file) => holding('station description', file).scl))
    : undefined;
}

/** A stream of samples is named by its svID, as in a capture, unless two blocks share that svID. */
function sendersIn({ ieds, blocks }: Scl): Sender[] {
  const sending = blocks.filter((block): block is Omit<Sender, 'id'> => block.dataSet !== undefined);
  if (sending.length === 0) {
    const held =
      blocks.length > 0
        ? `${plural(blocks.length, 'control block')} with no data set`
        : 'no GOOSE or SV control block';
    throw new InputError(`there is nothing to send: it holds ${plural(ieds.length, 'IED')} and ${held}`);
  }
  if (sending.length > MOST_STREAMS)
    throw new InputError(`it has ${sending.length} streams, and the limit is ${MOST_STREAMS}`);
  const isOwn = (block: ControlBlock) =>
    sending.every((other) => other === block || other.label !== block.label);
  return sending.map((block) => ({
    ...block,
    id: plainText(block.kind === 'sv' && isOwn(block) ? block.label : block.reference),
  }));
}

const statesOf = (senders: Sender[]) =>
  senders
    .filter(({ kind }) => kind === 'goose')
    .map(({ id, dataSet }) => ({ id, bits: readStatus(dataSet.item).length }));

/** The keys that suit a run of the station's own control blocks. */
export function keysForScl(scl: Scl) {
  const senders = sendersIn(scl);
  const hasSv = senders.some(({ kind }) => kind === 'sv');
  return {
    ...(hasSv && { durationS: 1, faultsPerS: 4 }),
    gooseBits: gooseBitsFor(statesOf(senders)),
    schemes: schemesFor(hasSv),
  };
}

function rateOf(
  { id, sampling, frequency }: Sender,
  { samplesPerS }: Substation,
): { perS: number; notes: string[] } {
  const { smpRate, smpMod } = sampling!;
  const because = (perS: number, why: string) => ({
    perS,
    notes: [`${id} ${why}, so it takes ${number(perS, 5)} samples/s.`],
  });
  if (frequency) {
    const hertz = frequency.hertz ?? SAMPLE_RATES.get(samplesPerS)!.hertz;
    const counts = smpRate === undefined ? `has no smpRate and is given ${SAMPLES_PER_CYCLE}` : 'counts';
    const mains =
      frequency.hertz === undefined
        ? `and ${hertz} Hz is assumed (samplesPerS)`
        : frequency.source === 'station'
          ? `and the ${hertz} Hz of the rest of the station is assumed`
          : `of ${hertz} Hz (${frequency.source})`;
    return because((smpRate ?? SAMPLES_PER_CYCLE) * hertz, `${counts} per cycle ${mains}`);
  }
  if (smpMod === 'SmpPerSec') return { perS: smpRate!, notes: [] };
  if (smpMod === 'SecPerSmp')
    return { perS: 1 / smpRate!, notes: [`${id} takes one sample in ${smpRate!} s, as its smpMod says.`] };
  return because(smpRate!, 'has an smpRate too high to be per cycle');
}

function sourceOf(
  scenario: Substation,
  sender: Sender,
  stream: number,
  { bays, hosts, routes }: Wiring,
): StreamSource {
  const { id, kind, reference, label, confRev, address, dataSet, sampling } = sender;
  const bay = hosts[routes[stream]!.sender]!.bay!;
  const usual = usualAddressing(kind, bay, 0, scenario.priority);
  const {
    destination = usual.destination,
    appId = usual.appId,
    vlanId = 0,
    priority = usual.priority,
  } = address;
  const addressing = { ...usual, destination, appId, vlanId, priority };
  if (sampling) {
    const { sends, smpRate = SAMPLES_PER_CYCLE, asdus } = sampling;
    const fixed = {
      svId: label,
      confRev,
      ...(sends.dataSet && { datSet: dataSet.reference }),
      ...(sends.refreshTime && { refrTm: new Uint8Array(8) }),
      ...(sends.sampleRate && { smpRate: smpRate & 0xffff }),
    };
    const samplesPerS = rateOf(sender, scenario).perS;
    return svSource(scenario, {
      name: id,
      bay,
      addressing,
      fixed,
      samplesPerS,
      asdus,
      dataBytes: dataSet.svBytes,
    });
  }
  const [normal, tripped] = [withTripAt(dataSet.item, 0), withTripAt(dataSet.item, 1)];
  return gooseSource(scenario, {
    bay,
    bays,
    number: stream,
    addressing,
    burstMs: Math.max(0.5, address.minTimeMs ?? scenario.burstMs),
    heartbeatMs: Math.max(1, address.maxTimeMs ?? scenario.heartbeatMs),
    fixed: {
      gocbRef: reference,
      datSet: dataSet.reference,
      goId: label,
      confRev,
      numDatSetEntries: dataSet.entries,
    },
    dataIn: (faultedPhase) => (faultedPhase === null ? normal : tripped),
  });
}

function notesOn(scenario: Substation, scl: Scl, senders: Sender[], { hosts }: Wiring): string[] {
  const { faultsPerS, burstMs, heartbeatMs, priority } = scenario;
  const ids = (which: (sender: Sender) => boolean) => senders.filter(which).map(({ id }) => id);
  const present = new Set(hosts.map(({ name }) => name));
  const described = new Set(scl.ieds);
  return [
    `SCL holds no events, so ${number(faultsPerS)} faults a second strike the bays at random (faultsPerS). Each sets the first boolean or position of the bay’s GOOSE, and raises the currents in its samples.`,
    ...scl.runNotes,
    ...noteOn(
      scl.ieds.filter((ied) => !present.has(ied)),
      (list) => `Left out ${list}, with no GOOSE or SV to send or receive.`,
    ),
    ...noteOn(
      [...new Set(senders.flatMap(({ subscribers }) => subscribers))].filter((name) => !described.has(name)),
      (list) => `Relays are assumed for subscribers that the file does not describe: ${list}.`,
    ),
    ...noteOn(
      ids(({ address }) => !address.destination),
      (list) => `No MAC address is given for ${list}, so a multicast one is made up.`,
    ),
    ...noteOn(
      ids(({ address }) => address.priority === undefined),
      (list) => `No priority is given for ${list}, so it is ${priority}.`,
    ),
    ...noteOn(
      ids(({ kind, address }) => kind === 'goose' && !(address.minTimeMs && address.maxTimeMs)),
      (list) =>
        `MinTime or MaxTime is missing for ${list}; ${burstMs} ms (burstMs) and ${heartbeatMs} ms (heartbeatMs) stand in.`,
    ),
    ...senders
      .filter(({ sampling }) => sampling)
      .flatMap((sender) => rateOf(sender, scenario).notes)
      .slice(0, 5),
    ...noteOn(
      ids(({ kind, dataSet }) => kind === 'sv' && dataSet.svBytes !== NINE_TWO_LE_BYTES),
      (list) => `The samples of ${list} are a 9-2LE waveform, cut or padded to the size of the data set.`,
    ),
    ...uncoveredNotes(statesOf(senders), scenario),
  ];
}

export function sclTraffic(scenario: Substation, scl: Scl): Traffic {
  const senders = sendersIn(scl);
  const wiring = namedWiring(
    senders.map((sender) => ({ ...sender, publisher: sender.ied })),
    scenario,
  );
  const needsHertz = senders.some(({ frequency }) => frequency && frequency.hertz === undefined);
  return {
    sources: senders.map((sender, i) => sourceOf(scenario, sender, i, wiring)),
    wiring,
    notes: notesOn(scenario, scl, senders, wiring),
    recorded: false,
    replaced: {
      by: 'an SCL file',
      keys: [
        'bays',
        'goose',
        'mergingUnits',
        'svSubscribers',
        'asdusPerFrame',
        ...(needsHertz ? [] : ['samplesPerS']),
      ],
    },
  };
}
