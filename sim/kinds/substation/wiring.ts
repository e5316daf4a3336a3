// Which devices a station has, and who sends each stream to whom.
import { KeyError } from '../../base/input-error.ts';
import { hint } from '../../base/validate.ts';
import { noteOn } from '../../base/wording.ts';
import type { OtherFrames } from '../../formats/capture/capture.ts';
import type { Plan } from '../../run/kind.ts';
import { MOST_BAYS, MOST_DEVICES, type Substation } from './params.ts';
import type { ReplayedPart } from './replay.ts';
import type { StreamSource } from './source.ts';

export interface Device {
  name: string;
  role: 'relay' | 'mergingUnit' | 'switch';
  /** Null at station level. */
  bay: number | null;
  /** Which of PRP's two networks a switch belongs to. */
  lan?: 'A' | 'B';
}

/** A device is identified by its index among the hosts. */
export interface StreamRoute {
  sender: number;
  receivers: number[];
  /** Set if a file gave the stream and nothing names its subscribers. */
  isAssumed?: boolean;
  /** The name of its SubNetwork in an SCL file. */
  subNetwork?: string;
  hops?: number;
  deadlineMs?: number;
}

export interface Wiring {
  bays: number;
  hosts: Device[];
  /** By stream. */
  routes: StreamRoute[];
  notes: string[];
}

/** All that a station sends, whether it is generated or comes from a file. */
export interface Traffic extends Pick<Plan, 'notes' | 'replaced'> {
  sources: StreamSource[];
  wiring: Wiring;
  /** Whether its messages are replayed. */
  recorded: boolean;
  /** The part that is replayed. */
  part?: ReplayedPart;
  others?: OtherFrames;
}

/** GOOSE goes to every other bay's relay, and samples follow `svSubscribers`. */
export function usualWiring({ svSubscribers }: Substation, bays: number, sources: StreamSource[]): Wiring {
  const hosts: Device[] = [];
  const add = (name: string, role: Device['role'], bay: number | null) => hosts.push({ name, role, bay }) - 1;
  const inUse = (bay: number) =>
    sources.some((source) => source.unit === undefined || (source.bay === bay && svSubscribers === 'bay'));
  const bayList = Array.from({ length: bays }, (_, bay) => bay);
  const relays = new Map(bayList.filter(inUse).map((bay) => [bay, add(`Relay ${bay + 1}`, 'relay', bay)]));

  const units = new Map<string, number>();
  const routes = sources.map(({ bay, unit }): StreamRoute => {
    if (unit === undefined) {
      const sender = relays.get(bay)!;
      return { sender, receivers: [...relays.values()].filter((relay) => relay !== sender) };
    }
    const place = `${bay + 1}${'ABCD'[unit]!}`;
    if (!units.has(place)) units.set(place, add(`MU ${place}`, 'mergingUnit', bay));
    const receiver = svSubscribers === 'bay' ? relays.get(bay)! : add(`Relay ${place}`, 'relay', null);
    return { sender: units.get(place)!, receivers: [receiver] };
  });
  return { bays, hosts, routes, notes: [] };
}

export const withAssumedRoutes = (wiring: Wiring): Wiring => ({
  ...wiring,
  routes: wiring.routes.map((route) => ({ ...route, isAssumed: true })),
});

export const linkNote = ({ linkMbps }: Substation): string =>
  `No link speed is given, so links run at ${linkMbps} Mbit/s (linkMbps).`;

/** A stream whose file names its devices. */
export interface NamedStream extends Pick<StreamSource, 'capturedId'> {
  id: string;
  kind: string;
  publisher: string;
  subscribers: string[];
  subNetwork?: string;
}

const ASSUMED = 'Assumed relay';

function checkCount(devices: number): void {
  if (devices > MOST_DEVICES)
    throw new KeyError([], `the station would have ${devices} devices, and the limit is ${MOST_DEVICES}`);
}

/** Each device gets a bay while there are enough. One that only publishes samples is a merging unit. */
export function namedWiring(flows: NamedStream[], { streams = [] }: Substation): Wiring {
  const names = [
    ...new Set([
      ...flows.map(({ publisher }) => publisher),
      ...flows.flatMap(({ subscribers }) => subscribers),
    ]),
  ];
  checkCount(names.length);
  const bays = Math.min(MOST_BAYS, names.length);
  const relays = new Set(
    flows.flatMap(({ kind, publisher, subscribers }) => [
      ...(kind === 'sv' ? [] : [publisher]),
      ...subscribers,
    ]),
  );
  const hosts = names.map((name, i): Device => ({
    name,
    role: relays.has(name) ? 'relay' : 'mergingUnit',
    bay: Math.floor((i * bays) / names.length),
  }));
  const inTable = new Set(streams.filter(({ subscribers }) => subscribers).map(({ id }) => id));
  const unheard = flows.filter(
    ({ id, capturedId = id, subscribers }) =>
      subscribers.length === 0 && !inTable.has(id) && !inTable.has(capturedId),
  );
  if (unheard.length > 0) hosts.push({ name: ASSUMED, role: 'relay', bay: null });
  const places = new Map(names.map((name, i) => [name, i]));
  return {
    bays,
    hosts,
    routes: flows.map(({ publisher, subscribers, subNetwork }) => ({
      sender: places.get(publisher)!,
      receivers: subscribers.length > 0 ? subscribers.map((name) => places.get(name)!) : [names.length],
      isAssumed: subscribers.length === 0,
      subNetwork,
    })),
    notes: [
      ...noteOn(
        unheard.map(({ id }) => id),
        (list) => `No subscriber is named for ${list}, so one is assumed on the station switch.`,
      ),
      names.length > bays
        ? `No switches are named, so the ${names.length} devices share ${bays} bay switches.`
        : 'No switches are named, so each device is given a bay with its own.',
    ],
  };
}

/**
 * Applies the scenario's table of streams to the wiring. A new name becomes a relay on the station switch. A row for an
 * id that several captured streams share applies to each of them that has no row of its own.
 */
export function withTable(wiring: Wiring, sources: StreamSource[], { streams = [] }: Substation): Wiring {
  const hosts = [...wiring.hosts];
  const routes = [...wiring.routes];
  const ids = sources.map(({ name }) => name);
  const places = new Map(hosts.map(({ name }, i) => [name, i]));
  const placeOf = (name: string) => {
    if (!places.has(name)) places.set(name, hosts.push({ name, role: 'relay', bay: null }) - 1);
    return places.get(name)!;
  };
  const rowIds = streams.map(({ id }) => id);
  streams.forEach(({ id, subscribers, hops, deadlineMs }, row) => {
    const fault = (key: string, text: string) => new KeyError(['streams', row, key], text);
    const isShared = !ids.includes(id);
    const matches = sources.flatMap(({ name, capturedId }, i) =>
      (isShared ? capturedId : name) === id ? i : [],
    );
    if (matches.length === 0) throw fault('id', `there is no stream "${id}"; ${hint(id, ids)}`);
    if (rowIds.indexOf(id) < row) throw fault('id', `${id} has an earlier row; keep one`);
    const listed = subscribers && [...new Set(subscribers)].map(placeOf);
    if (hosts.length > MOST_DEVICES + 1)
      throw fault('subscribers', `more than the limit of ${MOST_DEVICES} devices`);
    for (const stream of isShared ? matches.filter((i) => !rowIds.includes(ids[i]!)) : matches.slice(0, 1)) {
      const { sender, receivers: usual, isAssumed } = routes[stream]!;
      if (!isShared && listed?.includes(sender))
        throw fault(
          'subscribers',
          `${hosts[sender]!.name} publishes this stream, so it cannot subscribe to it`,
        );
      const others = listed?.filter((node) => node !== sender) ?? [];
      const receivers = others.length > 0 ? others : usual;
      routes[stream] = { sender, receivers, isAssumed: isAssumed && others.length === 0, hops, deadlineMs };
    }
  });
  const added = hosts.slice(wiring.hosts.length).map(({ name }) => name);
  const notes = noteOn(added, (list) => `The table of streams adds ${list} on the station switch.`);
  return { ...wiring, hosts, routes, notes: [...wiring.notes, ...notes] };
}
