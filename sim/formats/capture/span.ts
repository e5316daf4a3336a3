// Keeps the times of a capture's earliest and latest frames, which need not be its first and last.
import { InputError } from '../../base/input-error.ts';
import { epochTime, nanosBetween, type EpochTime } from '../iec61850/epoch-time.ts';

/** Keeps nanoseconds below 2^53. */
const MAX_SPAN_DAYS = 100;
/** The last second that pcap and GOOSE can write, in 2106. */
const MAX_EPOCH_S = 0xffff_ffff;

interface Stamp extends EpochTime {
  frameNumber: number;
}

export class CaptureSpan {
  private earliest: Stamp | undefined;
  private latest: Stamp | undefined;
  private originS = 0;

  /** Gives the time in nanoseconds from the first frame's second, since the earliest frame is not yet known. */
  add(time: EpochTime, frameNumber: number): number {
    if (time.seconds < 0 || time.seconds > MAX_EPOCH_S) {
      throw new InputError(`frame ${frameNumber}: its time is outside the years 1970 to 2106`);
    }
    if (!this.earliest) this.originS = time.seconds;
    if (!this.earliest || nanosBetween(this.earliest, time) < 0) this.earliest = { ...time, frameNumber };
    if (!this.latest || nanosBetween(this.latest, time) > 0) this.latest = { ...time, frameNumber };
    const { earliest, latest } = this;
    if (latest.seconds - earliest.seconds > MAX_SPAN_DAYS * 86_400) {
      throw new InputError(
        `frame ${latest.frameNumber}: it is more than ${MAX_SPAN_DAYS} days after frame ` +
          `${earliest.frameNumber}; keep only the part that you want to replay`,
      );
    }
    return (time.seconds - this.originS) * 1e9 + time.nanos;
  }

  /** The earliest frame's time since 1970, rounded down; 0 when there is no frame. */
  get startMs(): number {
    return this.earliest ? this.earliest.seconds * 1000 + Math.floor(this.earliest.nanos / 1e6) : 0;
  }

  /** Adding this to a time that `add` gave makes it count from `startMs`. */
  get shiftNs(): number {
    return nanosBetween(epochTime(this.startMs, 0), { seconds: this.originS, nanos: 0 });
  }

  get lengthNs(): number {
    return this.earliest && this.latest ? nanosBetween(this.earliest, this.latest) : 0;
  }
}
