import { fromMs, type Ns } from '../../engine/time.ts';

/** When keys and their slots may be used. Times count from the start of the run. */
export interface Calendar {
  lifeMs: number;
  /** In whole milliseconds, of a key that is made now and has `ahead` others to be used before it. */
  expiry(tree: number, now: Ns, ahead: number): number;
  /** When the sender puts a key aside. */
  retiresAt(tree: number, expiryMs: number): Ns;
  /** Set if the clock moves the offset on too, so that a gap in the offsets is no sign of loss. */
  timetable?: {
    firstSlot(tree: number, now: Ns): number;
    opensAt(tree: number, offset: number): Ns;
  };
}

/** A key is put aside this share of a life before it expires, so that its last proofs arrive in time. */
const EXPIRY_MARGIN = 0.1;

/** Each key outlives the one before it by one life. */
export function lasting(lifeS: number): Calendar {
  const lifeMs = Math.round(1000 * lifeS);
  return {
    lifeMs,
    expiry: (_, now, ahead) => Math.floor(now / 1e6) + (ahead + 1) * lifeMs,
    retiresAt: (_, expiryMs) => fromMs(expiryMs - EXPIRY_MARGIN * lifeMs),
  };
}
