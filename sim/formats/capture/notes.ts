// Counts what happened to a capture's frames, and describes it in notes for the user.
import { extent, sum } from 'd3-array';
import { plural, shortList } from '../../base/wording.ts';
import type { Background } from './background.ts';
import type { CaptureStream } from './streams.ts';
import { assumed, leftOut, notesOf, taken, warning, type FileNote } from '../file-notes.ts';
import type { Security } from '../iec61850/security-extension.ts';

const SKIPPED = {
  snapped: "cut short by the capture's snap length",
  truncated: 'cut short by the switch that sent the ERSPAN copy',
  corrupt: 'that ERSPAN marks as received with a bad check sequence',
  malformed: 'that could not be decoded',
  encrypted: 'of encrypted GOOSE or SV, which cannot be read without the key',
  otherSession: 'with tunnelled or management data of IEC 61850-90-5',
  fragment: 'with IP fragments of routed or mirrored packets whose other fragments are missing',
  untimed: 'with no timestamp',
  linkType: 'from an interface of another kind',
  continuation: 'with the rest of an authenticator from an earlier run',
  control: 'with the roots or keys of an earlier run',
};
type SkipReason = keyof typeof SKIPPED;

const SECURITY: Record<Security['origin'], string> = {
  'IEC 62351-6': 'IEC 62351-6 extension',
  session: 'IEC 61850-90-5 signature',
  Sigscope: 'authenticator or restart time from an earlier run',
};

/** What was done to the streams to make them ready to replay. */
export interface Preparation {
  repeats: number;
  /** The streams whose samples were spaced evenly, each with its rate. */
  spaced: string[];
}

function increment<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

const framesOf = (counts: Iterable<[string, number]>) =>
  shortList([...counts].sort(([, a], [, b]) => b - a).map(([name, n]) => `${plural(n, 'frame')} of ${name}`));

const rangeOf = (values: Set<number>) => [...new Set(extent(values))].join(' to ');

function streamNotes(streams: CaptureStream[], { repeats, spaced }: Preparation): FileNote[] {
  const sharing = streams.filter(({ id, name }) => name !== id).map(({ name }) => name);
  const simulated = streams.filter(({ addressing }) => addressing.isSimulated).map(({ name }) => name);
  const repeated =
    `Each message is replayed once, which leaves out ${plural(repeats, 'repeated frame')}. ` +
    `Captures on Linux's "any" interface or on a redundant network repeat frames.`;
  return notesOf(
    sharing.length > 0 &&
      taken(`Streams that share an id are replayed separately, as ${shortList(sharing)}.`),
    simulated.length > 0 &&
      assumed(
        `The simulation flag is set in ${shortList(simulated)}. It is kept, and subscribers are assumed to accept simulated messages.`,
      ),
    repeats > 0 && leftOut(repeated),
    spaced.length > 0 &&
      assumed(
        `The capturing host batched its timestamps, so samples are spaced evenly in ${shortList(spaced)}.`,
      ),
  ).map(warning);
}

export class CaptureNotes {
  private readonly skipped = new Map<SkipReason, { count: number; first: string }>();
  private readonly carriers = new Map<string, number>();
  private readonly tunnels = new Map<string, number>();
  private readonly secured = new Map<
    Security['origin'],
    { count: number; sizes: Set<number>; macSizes: Set<number> }
  >();

  constructor(private readonly background: Background) {}

  skip(reason: SkipReason, frameNumber: number, cause?: string): void {
    const earlier = this.skipped.get(reason);
    if (earlier) earlier.count++;
    else this.skipped.set(reason, { count: 1, first: `frame ${frameNumber}${cause ? `: ${cause}` : ''}` });
  }

  /** A frame with messages used this protocol. */
  carriedBy(protocol: string): void {
    increment(this.carriers, protocol);
  }

  /** The redundancy that most of the streams' frames have. The end of a MAC may look like a PRP trailer by chance. */
  redundancyOf(streams: CaptureStream[]): 'prp' | 'hsr' | undefined {
    const half = sum(streams, ({ frames }) => frames) / 2;
    return (['prp', 'hsr'] as const).find((one) => (this.carriers.get(one.toUpperCase()) ?? 0) > half);
  }

  tunnelledBy(tunnel: string): void {
    increment(this.tunnels, tunnel);
  }

  securedBy({ origin, bytes, macBytes }: Security): void {
    const tally = this.secured.get(origin) ?? { count: 0, sizes: new Set(), macSizes: new Set() };
    this.secured.set(origin, tally);
    tally.count++;
    tally.sizes.add(bytes);
    if (macBytes !== undefined) tally.macSizes.add(macBytes);
  }

  all(streams: CaptureStream[], preparation: Preparation): FileNote[] {
    const skipped = [...this.skipped].map(([reason, { count, first }]) =>
      leftOut(
        `Skipped ${plural(count, 'frame')} ${SKIPPED[reason]} (${count > 1 ? 'first, ' : ''}${first}).`,
      ),
    );
    if (streams.length === 0) return [leftOut(this.emptyText()), ...skipped].map(warning);
    return [
      ...this.takenNotes(streams),
      ...streamNotes(streams, preparation),
      ...[...this.securityNotes(), ...skipped].map(warning),
    ];
  }

  private takenNotes(streams: CaptureStream[]): FileNote[] {
    const kinds = (['goose', 'sv'] as const).flatMap((kind) => {
      const some = streams.filter((stream) => stream.kind === kind);
      const count = sum(some, ({ messages }) => messages.length);
      const messages = plural(count, `${kind.toUpperCase()} message`);
      return some.length > 0 ? [`${messages} in ${plural(some.length, 'stream')}`] : [];
    });
    const carriers = [...this.carriers, ...this.tunnels];
    const how = carriers.length > 0 ? ` This includes ${framesOf(carriers)}.` : '';
    const { protocols, copies } = this.background;
    const without = copies > 0 ? `, not counting ${plural(copies, 'duplicate')} from PRP or HSR` : '';
    const others = plural(sum(protocols.values()), 'other frame');
    return notesOf(
      taken(`Read ${kinds.join(' and ')}.${how}`),
      protocols.size > 0 &&
        leftOut(
          `Only the mean rate and size of ${others} are kept, as background load: ${framesOf(protocols)}${without}.`,
        ),
      this.tunnels.size > 0 &&
        assumed(
          'A mirrored or tunnelled frame is assumed to have been sent when it reached the capturing host.',
        ),
    );
  }

  private securityNotes(): FileNote[] {
    return [...this.secured].map(([origin, { count, sizes, macSizes }]) => {
      const mac = macSizes.size > 0 ? `, with a MAC of ${rangeOf(macSizes)}` : '';
      return leftOut(
        `Left out the ${SECURITY[origin]} in ${plural(count, 'frame')} (${rangeOf(sizes)} bytes${mac}). ` +
          'It is not verified, and each lane adds its own authenticator instead.',
      );
    });
  }

  /** For a capture that gave no stream. */
  private emptyText(): string {
    const opening = `The capture holds no ${this.skipped.size > 0 ? 'usable ' : ''}GOOSE or Sampled Values`;
    const { protocols, copies } = this.background;
    const twice = copies > 0 ? `, and ${plural(copies, 'duplicate')} from PRP or HSR` : '';
    if (protocols.size > 0) return `${opening}, only ${framesOf(protocols)}${twice}.`;
    return this.skipped.size > 0 ? `${opening}.` : 'The capture holds no frames.';
  }
}
