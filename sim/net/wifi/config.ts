import type { Encapsulation } from './framing.ts';
import type { Standard } from './phy.ts';
import type { Fading } from './propagation.ts';

export interface RadioConfig {
  standard: Standard;
  /** One of the standard's `RATES_MBPS`. 802.11b broadcasts at 1 Mbit/s whatever this says. */
  rateMbps: number;
  rangeM: number;
  /** Mean power falls as distance to this power. In the range model it only says how range falls with power. */
  lossExponent: number;
  /** Null for the range model: equal power up to `rangeM` and none beyond. */
  fading: Fading | null;
  /** Whether each access class has a queue and a priority of its own. If not, all share plain DCF. */
  accessClasses: boolean;
  encapsulation: Encapsulation;
  mtuBytes: number;
  /** Frames that one queue holds. A datagram is admitted with all its fragments or not at all. */
  queueFrames: number;
  /** A datagram is dropped if its first frame has not got through after this long. */
  queueLifetimeMs: number;
}
