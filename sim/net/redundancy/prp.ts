// The Parallel Redundancy Protocol: every host has a cable to each of two switched networks, LAN A and LAN B.
import { ethernet, type LanSettings, type PortSettings } from '../ethernet/ethernet.ts';
import type { Topology } from '../ethernet/topology.ts';
import type { LanModel } from '../link.ts';
import { twoCopies } from './two-copies.ts';

/** The two topologies have the same hosts and groups. */
export const prp = (lans: Topology[], settings: LanSettings, byNetwork?: PortSettings[]): LanModel =>
  twoCopies(lans.map((lan) => ethernet(lan, settings, byNetwork)));
