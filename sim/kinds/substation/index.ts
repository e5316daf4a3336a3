import { MOST_CODE_BITS } from '../../auth/coverage/layout.ts';
import type { Stream } from '../../auth/protocol.ts';
import { KeyError, under } from '../../base/input-error.ts';
import { noteOn, shortList } from '../../base/wording.ts';
import { fromUs } from '../../engine/time.ts';
import { redundancyTagger } from '../../formats/capture/redundancy-tags.ts';
import { APDU_HEADER_BYTES } from '../../formats/iec61850/ethernet-frame.ts';
import { routingBytes } from '../../formats/iec61850/routed-frame.ts';
import { inFile, type OpenedFile } from '../../formats/open-file.ts';
import type { Scl } from '../../formats/scl/index.ts';
import { holding, namesUnder, type Attachments } from '../../run/attachments.ts';
import { checkInterventions } from '../../run/interventions.ts';
import { defineKind, definePlan, type LaneTable } from '../../run/kind.ts';
import { checkWorkload } from '../../run/limits.ts';
import type { LaneMetric } from '../../run/metrics.ts';
import { cablingOf } from './cabling.ts';
import { capturedTraffic, keysForCapture } from './captured-traffic.ts';
import { frames, roomInFrame } from './framing.ts';
import { generatedTraffic } from './generated-sources.ts';
import { extensionSizes, keyServer } from './group-keys.ts';
import { checkTaggedSize, lanNotes, lanOf } from './lan.ts';
import { keysForMessages, listedTraffic } from './listed-sources.ts';
import { loadMetrics, loadRemarks, loadTables, type LoadResult } from './load.ts';
import { networksOf, rateKeys } from './networks.ts';
import { FLOOD, hasLaneWith, lanesOf, schema, type Substation } from './params.ts';
import { presets } from './presets.ts';
import type { StationMessage } from './publishers.ts';
import { checkStart } from './replay.ts';
import { keysForScl, sclOf, sclTraffic } from './scl-sources.ts';
import type { StreamSource } from './source.ts';
import { streamsOf, type StationScene } from './station.ts';
import { metrics, tables, type StationResult } from './subscribers.ts';
import { classOf } from './transfer-classes.ts';
import { transferMetrics, transferRemarks, transferTables } from './transfer-times.ts';
import { withTable, type Traffic } from './wiring.ts';
import { newStationState, StationWorld, type StationEvent, type StationState } from './world.ts';

type Results = StationResult & LoadResult;

function trafficOf(scenario: Substation, attachments: Attachments, scl: Scl | undefined): Traffic {
  const { capture, messages } = scenario;
  if (messages !== undefined) {
    if (capture ?? scl)
      throw new KeyError(['messages'], 'a table of messages goes with neither a capture nor an SCL file');
    return under(['messages'], () =>
      listedTraffic(scenario, holding('table of messages', attachments.get(messages)!).table),
    );
  }
  if (capture !== undefined)
    return under(['capture'], () =>
      capturedTraffic(scenario, holding('capture', attachments.get(capture)!).capture, scl),
    );
  return scl ? under(['scl'], () => sclTraffic(scenario, scl)) : generatedTraffic(scenario);
}

function checkBays({ interventions }: Substation, bays: number, trippable: number[]): void {
  interventions.forEach(({ kind, bay }, i) => {
    const fault = (key: string, text: string) => new KeyError(['interventions', i, key], text);
    if (bay !== undefined && bay > bays)
      throw fault('bay', `there is no bay ${bay}; the station has ${bays}`);
    if (kind !== 'trip' && kind !== 'storm') return;
    if (trippable.length === 0) throw fault('kind', 'this traffic replays as it is, with no GOOSE to trip');
    if (bay === undefined) return;
    if (kind === 'storm') throw fault('bay', 'a storm trips every bay, so it takes none');
    if (!trippable.includes(bay - 1)) throw fault('bay', `bay ${bay} sends nothing that a trip would change`);
  });
}

/** A file sets `gooseBits` itself, so only a generated station warns that the setting has no effect. */
function idleBitsNotes(scenario: Substation, { imported }: StationScene): string[] {
  const keys = imported ? (['svBits'] as const) : (['gooseBits', 'svBits'] as const);
  const changed = keys.filter((key) => scenario[key] !== schema.shape[key].parse(undefined));
  return noteOn(
    hasLaneWith('essential', scenario) ? [] : changed,
    (list) => `Setting ${list} has no effect, because no lane has coverage: essential.`,
  );
}

const wideCodeNotes = (sources: StreamSource[], streams: Stream[]) =>
  noteOn(
    streams
      .filter(({ layout }, i) => !layout && sources[i]!.addressing.kind === 'sv')
      .map(({ name }) => name),
    (list) =>
      `The samples of ${list} would need a code of more than ${MOST_CODE_BITS} bits, so they take the long form.`,
  );

/** For each stream, the most bytes that must share one frame. */
const framedBytesOf = (sources: StreamSource[], extensions: number[]) =>
  sources.map(
    ({ addressing, maxPduBytes }, i) =>
      routingBytes(addressing) + APDU_HEADER_BYTES + maxPduBytes + extensions[i]!,
  );

const oversizeNotes = (sources: StreamSource[], framedBytes: number[], { mtuBytes }: Substation) =>
  noteOn(
    sources.filter((_, i) => framedBytes[i]! > mtuBytes).map(({ name }) => name),
    (list) => `A message is never split, so frames of ${list} exceed mtuBytes.`,
  );

function plan(scenario: Substation, attachments: Attachments) {
  const scl = under(['scl'], () => sclOf(namesUnder(scenario.scl).map((name) => attachments.get(name)!)));
  const traffic = trafficOf(scenario, attachments, scl);
  const { sources, recorded, part, replaced } = traffic;
  if (part) checkStart(part);
  const wiring = withTable(traffic.wiring, sources, scenario);
  const { bays, routes } = wiring;
  const networks = networksOf(scenario, wiring, scl);
  const keys = keyServer(scenario, wiring, sources);
  const streams = streamsOf(scenario, routes, sources, keys.secured);
  const framedBytes = framedBytesOf(sources, extensionSizes(scenario, streams));
  const trippable = [
    ...new Set(sources.filter((one) => !recorded || one.restartsOnChange).map(({ bay }) => bay)),
  ];
  checkInterventions(scenario, FLOOD, streams);
  checkBays(scenario, bays, trippable);
  const cabling = cablingOf(scenario, wiring);
  const lan = lanOf(scenario, wiring, cabling, networks, traffic.others);
  const { redundancy } = scenario;
  const scene: StationScene = {
    kind: 'substation',
    bays,
    devices: cabling.devices,
    redundancy,
    links: cabling.links,
    routes,
    frameBytes: roomInFrame(scenario.mtuBytes),
    imported: replaced !== undefined,
    recorded,
    part,
    trippable,
    hasClasses: routes.some(({ deadlineMs = scenario.deadlineMs }) => classOf(deadlineMs)),
    hasGroupKeys: keys.isInUse,
  };
  checkTaggedSize(scenario, Math.max(...framedBytes));
  checkWorkload(
    sources.reduce((sum, { messages }, i) => sum + messages * streams[i]!.receivers.length, 0),
    'deliveries',
  );
  const signatures = sources.reduce((sum, { messages }) => sum + messages, 0);
  if (redundancy === 'hsr') checkWorkload(2 * wiring.hosts.length * signatures, 'hops on the ring');
  checkWorkload(
    (scenario.warmupS + scenario.durationS + scenario.drainS) * lan.backgroundPerS,
    'background frames',
  );

  const station = { scenario, scene, sources, streams, lan };
  const lanes = lanesOf(scenario);
  const kinds = new Set(sources.map(({ addressing }) => addressing.kind));
  return definePlan<Results, StationState, StationEvent, StationMessage>({
    nodes: wiring.hosts,
    streams,
    messageNoun:
      kinds.has('sv') && kinds.size === 1
        ? 'sample'
        : kinds.has('sv') || recorded || scenario.faultsPerS === 0
          ? 'message'
          : 'trip',
    deadlinesMs: routes.map(({ deadlineMs }) => deadlineMs),
    tolerance: 0,
    signatures,
    filledIn: { bays, ...(part && { captureStartS: part.startMs / 1000 }) },
    startOffsetMs: part?.startMs,
    replaced,
    notes: [
      ...traffic.notes,
      ...networks.notes,
      ...(!part && scenario.captureStartS
        ? ['Without a capture or a table of messages, setting captureStartS has no effect.']
        : []),
      ...wiring.notes,
      ...lanNotes(
        scenario,
        cabling,
        streams.filter((_, i) => routes[i]!.hops).map(({ name }) => name),
      ),
      ...keys.notes,
      ...oversizeNotes(sources, framedBytes, scenario),
      ...idleBitsNotes(scenario, scene),
      ...(hasLaneWith('whole', scenario) ? wideCodeNotes(sources, streams) : []),
    ],
    scene,
    newState: () => newStationState(station),
    world: (state, services) => new StationWorld(station, state, services),
    newTagger: redundancy === 'none' ? undefined : () => redundancyTagger(redundancy),
    capture(sent, sequence, lane) {
      const { addressing } = sources['note' in sent ? sent.stream : sent.message.stream]!;
      const to = lane === undefined ? addressing : { ...addressing, vlanId: lane + 1 };
      return {
        delayNs: fromUs(scenario.stackDelayUs),
        frames: frames(sent, sequence, scenario.mtuBytes, to, lanes[lane ?? 0]!.scheme),
      };
    },
  });
}

/** SCL files give the rates of the links. The first file holds the traffic, and decides the rest. */
async function fromFiles(files: [OpenedFile, ...OpenedFile[]], given: Record<string, unknown>) {
  const [first] = files;
  const scl = sclOf(files.filter(({ content }) => content === 'station description'));
  const names = files.filter(({ content }) => content === first.content).map(({ name }) => name);
  const traffic = await inFile<object>(shortList(names), () => {
    if (first.content === 'capture') return keysForCapture(first.capture);
    return first.content === 'table of messages' ? keysForMessages(first.table) : keysForScl(scl!);
  });
  return { ...(scl && rateKeys(scl, given)), ...traffic };
}

export const substation = defineKind({
  id: 'substation',
  name: 'Substation',
  schema,
  rateKey: ({ goose, mergingUnits }) => (!goose && mergingUnits ? 'samplesPerS' : 'faultsPerS'),
  presets,
  files: { capture: 'capture', scl: 'station description', messages: 'table of messages' },
  fromFiles,
  plan,
  metrics: [...metrics, ...loadMetrics, ...transferMetrics] as LaneMetric<Results>[],
  tables: (lanes): LaneTable<Results>[] => [...tables(lanes), ...transferTables(lanes), ...loadTables(lanes)],
  overloads({ links, overloadedProcessors }) {
    if (links.some(({ load }) => load > 1)) return 'link';
    return overloadedProcessors.length > 0 ? 'processor' : undefined;
  },
  remarks: (lanes) => [...loadRemarks(lanes), ...transferRemarks(lanes)],
});
