// The station's own traffic: a GOOSE stream from each relay, and samples from each merging unit.
import { concatBytes } from '@noble/hashes/utils.js';
import { KeyError } from '../../base/input-error.ts';
import { dataItems } from '../../formats/iec61850/goose.ts';
import { gooseSource } from './goose-source.ts';
import type { Substation } from './params.ts';
import { SAMPLE_RATES } from './sample-rates.ts';
import { usualAddressing, type StreamSource } from './source.ts';
import { NINE_TWO_LE_BYTES, svSource } from './sv-source.ts';
import { usualWiring, type Traffic } from './wiring.ts';

/** A general trip and one for each phase, each with its quality. */
const tripData = (faultedPhase: number | null) =>
  concatBytes(
    ...[faultedPhase !== null, faultedPhase === 0, faultedPhase === 1, faultedPhase === 2].flatMap((trip) => [
      dataItems.boolean(trip),
      dataItems.quality(),
    ]),
  );

const TRIP_DATA = new Map([null, 0, 1, 2].map((faultedPhase) => [faultedPhase, tripData(faultedPhase)]));

function relay(scenario: Substation, bay: number): StreamSource {
  const { bays, burstMs, heartbeatMs, priority } = scenario;
  const device = `Bay${bay + 1}Relay/LLN0`;
  return gooseSource(scenario, {
    bay,
    bays,
    number: bay,
    addressing: usualAddressing('goose', bay, 0, priority),
    burstMs,
    heartbeatMs,
    fixed: {
      gocbRef: `${device}$GO$gcbTrip`,
      datSet: `${device}$dsTrip`,
      goId: `Bay${bay + 1}Trip`,
      confRev: 1,
      numDatSetEntries: 8,
    },
    dataIn: (faultedPhase) => TRIP_DATA.get(faultedPhase)!,
  });
}

function mergingUnit(scenario: Substation, bay: number, unit: number): StreamSource {
  const { samplesPerS, asdusPerFrame, priority } = scenario;
  const name = `Bay${String(bay + 1).padStart(2, '0')}MU${unit + 1}01`;
  const addressing = usualAddressing('sv', bay, unit + 1, priority);
  // 9-2LE has an svID of ten characters. An IEC 61869-9 stream has four, which here are its APPID.
  const isNineTwoLe = asdusPerFrame === undefined && samplesPerS <= 4800;
  const svId = isNineTwoLe ? name : addressing.appId.toString(16).toUpperCase();
  return svSource(scenario, {
    name,
    bay,
    unit,
    addressing,
    fixed: { svId, confRev: 1 },
    samplesPerS,
    asdus: asdusPerFrame ?? SAMPLE_RATES.get(samplesPerS)!.asdus,
    dataBytes: NINE_TWO_LE_BYTES,
  });
}

export function generatedTraffic(scenario: Substation): Traffic {
  const { bays, goose, mergingUnits } = scenario;
  if (goose && bays < 2)
    throw new KeyError(['bays'], 'GOOSE needs a second bay to go to; add one, or turn goose off');
  if (!goose && mergingUnits === 0)
    throw new KeyError(['goose'], 'with no GOOSE and no mergingUnits, nothing is sent');
  const sources = Array.from({ length: bays }, (_, bay) => [
    ...(goose ? [relay(scenario, bay)] : []),
    ...Array.from({ length: mergingUnits }, (__, unit) => mergingUnit(scenario, bay, unit)),
  ]).flat();
  return { sources, wiring: usualWiring(scenario, bays, sources), notes: [], recorded: false };
}
