/** `udp` puts a datagram in UDP and IPv4. `bare` puts it straight on LLC/SNAP, as vehicles do. */
export type Encapsulation = 'udp' | 'bare';

/** MAC header 24, LLC/SNAP 8, checksum 4. */
const LINK_BYTES = 36;
const QOS_CONTROL_BYTES = 2;

const HEADER_BYTES: Record<Encapsulation, { datagram: number; whole: number; fragment: number }> = {
  udp: { datagram: 8, whole: 20, fragment: 20 },
  // No standard fragments a safety message. We charge what IPv6's fragment header takes.
  bare: { datagram: 0, whole: 0, fragment: 8 },
};

/** How a datagram is cut into frames. */
export class Framing {
  private readonly headers: (typeof HEADER_BYTES)[Encapsulation];
  private readonly linkBytes: number;
  /** The bytes that every fragment but the last carries. Fragment offsets are multiples of eight bytes. */
  private readonly pieceBytes: number;

  constructor(
    encapsulation: Encapsulation,
    private readonly mtuBytes: number,
    qos: boolean,
  ) {
    this.headers = HEADER_BYTES[encapsulation];
    this.linkBytes = LINK_BYTES + (qos ? QOS_CONTROL_BYTES : 0);
    this.pieceBytes = 8 * Math.floor((mtuBytes - this.headers.fragment) / 8);
  }

  frames(bytes: number): number {
    const { datagram, whole } = this.headers;
    return bytes + datagram + whole <= this.mtuBytes ? 1 : Math.ceil((bytes + datagram) / this.pieceBytes);
  }

  /** The size on the air of one of the frames of a datagram of `bytes`. */
  frameBytes(bytes: number, index: number): number {
    const { datagram, whole, fragment } = this.headers;
    if (this.frames(bytes) === 1) return this.linkBytes + whole + datagram + bytes;
    return this.linkBytes + fragment + Math.min(this.pieceBytes, datagram + bytes - index * this.pieceBytes);
  }

  /** The size on the air of all the frames of a datagram of `bytes`. */
  totalBytes(bytes: number): number {
    const { datagram, whole, fragment } = this.headers;
    const frames = this.frames(bytes);
    return frames * (this.linkBytes + (frames === 1 ? whole : fragment)) + datagram + bytes;
  }
}
