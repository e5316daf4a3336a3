/** The core's functions for the rival schemes; include/sigscope_rivals.h is their contract. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Rivals {}
