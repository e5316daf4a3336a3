// The schemes and runs of the LoMoS paper's evaluation.
import { bytesWithout, type LaneConfig, type ExperimentLane, type Experiment } from '../experiment.ts';

export const DEVICE = 'beagleboard-x15';
export const HEIGHT = 10;

export const LOMOS: LaneConfig = {
  id: 'lomos',
  label: 'LoMoS, essential bits',
  coverage: 'essential',
  height: HEIGHT,
};
/** A whole message is hashed to 256 bits. */
export const HASHED: LaneConfig = { ...LOMOS, label: 'LoMoS, 256 bits', coverage: 'hashed' };
export const LAMPORT: LaneConfig = {
  id: 'merkle-ots',
  label: 'Lamport tree, essential bits',
  coverage: 'essential',
  oneTime: 'lamport',
  height: 5,
};
export const ECDSA: LaneConfig = { id: 'ecdsa', label: 'ECDSA' };
export const HMAC: LaneConfig = { id: 'hmac', label: 'HMAC' };

export const TRIPS: Experiment = {
  name: 'LoMoS and its rivals',
  scenario: {
    kind: 'substation',
    device: DEVICE,
    faultsPerS: 0,
    heartbeatMs: 50,
    durationS: 1.5,
    schemes: [LOMOS, HASHED, LAMPORT, ECDSA, HMAC],
  },
};

/** This run is long enough to use up one tree. */
export const SAMPLES: Experiment = {
  name: 'One 25-bit stream of samples',
  scenario: {
    kind: 'substation',
    device: DEVICE,
    bays: 1,
    goose: false,
    faultsPerS: 0,
    mergingUnits: 1,
    svBits: 25,
    durationS: 0.00975,
    schemes: [LOMOS],
  },
};

/** The parts of our authenticators that the paper does not count. */
export const FRAMING = ['stream', 'form', 'tree', 'offset'];

export const proofBytes = (lane: ExperimentLane): number => bytesWithout(lane, FRAMING);
