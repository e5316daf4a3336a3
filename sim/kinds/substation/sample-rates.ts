// The sample rates of 9-2LE and IEC 61869-9.

/** By samples a second: the mains frequency that the rate is taken to serve, and the usual ASDUs in a frame. */
export const SAMPLE_RATES = new Map([
  [4000, { hertz: 50, asdus: 1 }],
  [4800, { hertz: 60, asdus: 1 }],
  [5760, { hertz: 60, asdus: 1 }],
  [12_800, { hertz: 50, asdus: 8 }],
  [14_400, { hertz: 50, asdus: 6 }],
  [15_360, { hertz: 60, asdus: 8 }],
  [96_000, { hertz: 50, asdus: 1 }],
]);
