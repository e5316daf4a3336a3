// What the parts of one lane's world share.
import type { Message } from '../../auth/protocol.ts';
import type { LaneServices } from '../../run/kind.ts';
import type { BgpsecPlan } from './plan.ts';
import type { Links } from './links.ts';
import type { Measures } from './measures.ts';
import type { Signing } from './signing.ts';

export interface BgpsecContext<Event = never> extends LaneServices<Event, Message> {
  plan: BgpsecPlan;
  links: Links;
  signing: Signing;
  measures: Measures;
}
