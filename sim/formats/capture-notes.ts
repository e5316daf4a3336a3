// Counts what a capture held besides usable messages, and words it for the user.
import { counted, noteOn, shortList } from './phrases.ts';

const SKIPPED = {
  snapped: "cut short by the capture's snap length",
  malformed: 'that could not be decoded',
  untimed: 'with no timestamp',
  linkType: 'from an interface of another kind',
  continuation: 'with the rest of an authenticator from an earlier run',
  control: 'with the roots or keys of an earlier run',
};
type SkipReason = keyof typeof SKIPPED;

const PROTOCOLS = new Map([
  [0x0800, 'IPv4'],
  [0x0806, 'ARP'],
  [0x86dd, 'IPv6'],
  [0x88b9, 'GSE management'],
  [0x88cc, 'LLDP'],
  [0x88f7, 'PTP'],
  [0x88fb, 'PRP or HSR supervision'],
]);

/** Smaller values in the EtherType's place are 802.3 lengths. */
const MIN_ETHER_TYPE = 0x600;

function protocolName(etherType: number): string {
  if (etherType < MIN_ETHER_TYPE) return 'IEEE 802.3 (such as spanning tree)';
  return PROTOCOLS.get(etherType) ?? `EtherType 0x${etherType.toString(16).toUpperCase().padStart(4, '0')}`;
}

export class CaptureNotes {
  private readonly skipped = new Map<SkipReason, { count: number; first: string }>();
  private readonly others = new Map<string, number>();
  private readonly sharedIds = new Set<string>();

  skip(reason: SkipReason, frameNumber: number, cause?: string): void {
    const earlier = this.skipped.get(reason);
    if (earlier) earlier.count++;
    else this.skipped.set(reason, { count: 1, first: `frame ${frameNumber}${cause ? `: ${cause}` : ''}` });
  }

  other(etherType: number): void {
    const name = protocolName(etherType);
    this.others.set(name, (this.others.get(name) ?? 0) + 1);
  }

  /** A stream's frame has come from another address than its first did. */
  shared(id: string): void {
    this.sharedIds.add(id);
  }

  warnings(): string[] {
    return [
      ...[...this.skipped].map(
        ([reason, { count, first }]) =>
          `Skipped ${counted(count, 'frame')} ${SKIPPED[reason]} (${count > 1 ? 'first, ' : ''}${first}).`,
      ),
      ...noteOn(
        [...this.sharedIds],
        (list) =>
          `Several addresses send ${list}. They replay as one publisher, whose counters may then seem to restart; filter the capture by eth.src to keep one.`,
      ),
    ];
  }

  /** For a capture that gave no stream. */
  emptyWarning(): string {
    const opening = `The capture holds no ${this.skipped.size > 0 ? 'usable ' : ''}GOOSE or Sampled Values`;
    const held = [...this.others]
      .sort(([, a], [, b]) => b - a)
      .map(([name, count]) => `${counted(count, 'frame')} of ${name}`);
    if (held.length > 0) return `${opening}, only ${shortList(held)}.`;
    return this.skipped.size > 0 ? `${opening}.` : 'The capture holds no frames.';
  }
}
