// The constants of RFC 3561, section 10, with its names. MY_ROUTE_TIMEOUT, the jitter and the buffer follow ns-3.
import { fromMs, fromS } from '../../../engine/time.ts';

export const ACTIVE_ROUTE_TIMEOUT = fromS(3);
export const HELLO_INTERVAL = fromS(1);
const ALLOWED_HELLO_LOSS = 2;
export const HELLO_LIFETIME = ALLOWED_HELLO_LOSS * HELLO_INTERVAL;
export const NODE_TRAVERSAL_TIME = fromMs(40);
export const NET_DIAMETER = 35;
export const NET_TRAVERSAL_TIME = 2 * NODE_TRAVERSAL_TIME * NET_DIAMETER;
export const PATH_DISCOVERY_TIME = 2 * NET_TRAVERSAL_TIME;
export const MY_ROUTE_TIMEOUT = 2 * PATH_DISCOVERY_TIME;
export const DELETE_PERIOD = 5 * ACTIVE_ROUTE_TIMEOUT;
export const TTL_START = 1;
export const TTL_INCREMENT = 2;
export const TTL_THRESHOLD = 7;
export const TIMEOUT_BUFFER = 2;
export const RREQ_RETRIES = 2;
/** How many requests, and how many errors, a node may originate in a second. */
export const RATE_LIMIT = 10;

export const MAX_JITTER_MS = 10;
export const MAX_FIRST_HELLO_MS = 100;
export const BUFFER_DATAGRAMS = 64;
export const BUFFER_TIME = fromS(30);
