export const SCL_LIMITS = {
  bytes: 256 * 2 ** 20,
  depth: 64,
  /** Only the kinds of element that are kept count. A large relay has about 2000. */
  elements: 1_000_000,
  ieds: 2000,
  blocks: 10_000,
  /** Summed over the control blocks, which may share a data set. */
  members: 200_000,
  nameLength: 200,
  dataSetBytes: 9000,
  typeDepth: 24,
} as const;

export const SUB_NETWORK_MBPS = { least: 0.001, most: 100_000 } as const;
