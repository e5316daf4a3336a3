import { fromMs, type Ns } from '../../engine/time.ts';

/** When keys and their slots may be used. Times count from the start of the run. */
export interface Calendar {
  lifeMs: number;
  /** Returns the expiry, in whole milliseconds, of a key made now that has `ahead` other keys before it. */
  expiry(tree: number, now: Ns, ahead: number): number;
  /** Returns the time at which the sender stops using a key. */
  retiresAt(tree: number, expiryMs: number): Ns;
  /** Set if the offset also advances with the clock. A gap in the offsets then does not mean a loss. */
  timetable?: {
    firstSlot(tree: number, now: Ns): number;
    opensAt(tree: number, offset: number): Ns;
  };
}

/** The sender retires a key this fraction of a lifetime early, so that its last proofs arrive before it expires. */
const EXPIRY_MARGIN = 0.1;

/** A calendar in which each key expires one lifetime after the key before it. */
export function lasting(lifeS: number): Calendar {
  const lifeMs = Math.round(1000 * lifeS);
  return {
    lifeMs,
    expiry: (_, now, ahead) => Math.floor(now / 1e6) + (ahead + 1) * lifeMs,
    retiresAt: (_, expiryMs) => fromMs(expiryMs - EXPIRY_MARGIN * lifeMs),
  };
}
