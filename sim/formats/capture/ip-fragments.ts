// Puts fragmented IP packets together again.
import type { IpPacket } from './ip-packet.ts';

/** A stream of samples uses all of IPv4's identifiers in some seconds, so an older fragment may be another packet's. */
const TIMEOUT_NS = 1e9;
/** A capture may hold a copy of each fragment from each interface and each LAN. */
const MAX_COPIES = 16;

/** `Frame` is whatever the caller keeps about the frame that brought a fragment. */
interface IpReassembly<Frame> {
  protocol: number;
  startNs: number;
  /** By offset. */
  fragments: Map<number, Uint8Array>;
  frames: Frame[];
  receivedBytes: number;
  /** Known once the last fragment has come. */
  totalBytes?: number;
}

/** The fragments must leave no gap. */
function joined({ fragments, totalBytes }: IpReassembly<unknown>): Uint8Array | undefined {
  const payload = new Uint8Array(totalBytes!);
  for (let at = 0; at < payload.length;) {
    const fragment = fragments.get(at);
    if (!fragment?.length) return undefined;
    payload.set(fragment, at);
    at += fragment.length;
  }
  return payload;
}

export class Reassembler<Frame> {
  /** Every packet that still lacks a fragment. */
  readonly unfinished = new Set<IpReassembly<Frame>>();
  private readonly byPacket = new Map<string, IpReassembly<Frame>[]>();

  /** The packet must be a fragment. Gives the whole payload once it has come, with the frames that brought it. */
  add(packet: IpPacket, atNs: number, frame: Frame): { payload: Uint8Array; frames: Frame[] } | undefined {
    const { source, destination, protocol, payload } = packet;
    const { id, offset, isLast } = packet.fragment!;
    const key = `${source.join()} ${destination.join()} ${protocol} ${id}`;
    const copies = (this.byPacket.get(key) ?? [])
      .filter((copy) => this.unfinished.has(copy) && Math.abs(atNs - copy.startNs) <= TIMEOUT_NS)
      .slice(-MAX_COPIES);
    this.byPacket.set(key, copies);

    let copy = copies.find(({ fragments }) => !fragments.has(offset));
    if (!copy) {
      copy = { protocol, startNs: atNs, fragments: new Map(), frames: [], receivedBytes: 0 };
      copies.push(copy);
      this.unfinished.add(copy);
    }
    copy.fragments.set(offset, payload);
    copy.frames.push(frame);
    copy.receivedBytes += payload.length;
    if (isLast) copy.totalBytes = offset + payload.length;

    const whole = copy.receivedBytes === copy.totalBytes && joined(copy);
    if (!whole) return undefined;
    this.unfinished.delete(copy);
    if (copies.length === 1) this.byPacket.delete(key);
    return { payload: whole, frames: copy.frames };
  }
}
