/** What a movement file may hold. Each is checked as the file streams in. */
export const MOVEMENT_LIMITS = {
  nodes: 100_000,
  /** FCD listings, timed ns-2 commands or BonnMotion's waypoints. SUMO writes about 140 B for each, so this is a 1.4 GB file. */
  waypoints: 10_000_000,
  unpackedBytes: 2_000_000_000,
  /** A line of ns-2 or BonnMotion, or the XML from one tag to the next, since a whole XML file may be one line. */
  lineLength: 1_000_000,
  idLength: 200,
  xmlDepth: 32,
  /** 30 days, well within the 2^53 ns that a double holds exactly. */
  durationS: 2_592_000,
  /** The size of any number. It leaves room for Unix times and for UTM coordinates. */
  magnitude: 10_000_000_000,
  /** From the first position of a geographic file. There the flat map shortens distances by 0.3%. */
  geographicReachM: 500_000,
} as const;
