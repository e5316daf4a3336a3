// Decides which nodes decode the blocks of one subframe.
import type { Positions } from '../movement/positions.ts';
import { drawAt, neededSinr, NOISE_PER_RESOURCE_BLOCK_UW, SENSITIVITY_UW, type Channel } from './channel.ts';
import type { LteState, SentBlock } from './state.ts';
import type { Mcs } from './transport-blocks.ts';

/** What becomes of a block at a node. A loss has the first cause that applies. */
export const LOSSES = [
  null,
  'receiver-off',
  'half-duplex',
  'below-sensing',
  'propagation',
  'collision',
] as const;
export const DECODED = 0;
const RECEIVER_OFF = 1;
const HALF_DUPLEX = 2;
const BELOW_SENSING = 3;
const PROPAGATION = 4;
export const COLLISION = 5;

/** It holds only scratch space for the subframe that was last put on the air. */
export class LteMedium {
  private readonly nodes: number;
  private readonly xs: Float64Array;
  private readonly ys: Float64Array;
  /** By node, why it can decode nothing in this subframe, or 0. */
  private readonly deafness: Uint8Array;
  /** By subchannel and then node, the power of all blocks together. */
  private readonly totals: Float64Array;
  /** By block and node. */
  private readonly powers: Float64Array[] = [];
  private readonly outcomes: Uint8Array;

  constructor(
    subchannels: number,
    private readonly state: LteState,
    private readonly channel: Channel,
    private readonly positions: Positions,
  ) {
    this.nodes = state.stations.length;
    this.xs = new Float64Array(this.nodes);
    this.ys = new Float64Array(this.nodes);
    this.deafness = new Uint8Array(this.nodes);
    this.totals = new Float64Array(subchannels * this.nodes);
    this.outcomes = new Uint8Array(this.nodes);
  }

  carry(blocks: SentBlock[]): void {
    this.locateNodes();
    this.totals.fill(0);
    blocks.forEach((block, index) => {
      this.deafness[block.sender] = HALF_DUPLEX;
      this.radiate(block, (this.powers[index] ??= new Float64Array(this.nodes)));
    });
    this.countBusy();
  }

  /** For the block with this index, each node's place in `LOSSES`. The next call overwrites the array. */
  decode({ key, first, width, resourceBlocks }: SentBlock, index: number, mcs: Mcs): Uint8Array {
    const { nodes, deafness, totals, outcomes } = this;
    const powers = this.powers[index]!;
    const sinrs = this.channel.sinrsOf(mcs);
    const noise = resourceBlocks * NOISE_PER_RESOURCE_BLOCK_UW;
    for (let node = 0; node < nodes; node++) {
      const power = powers[node]!;
      if (deafness[node] !== 0 || power < SENSITIVITY_UW) {
        outcomes[node] = deafness[node] || BELOW_SENSING;
        continue;
      }
      const bearable = power / neededSinr(sinrs, drawAt(key, node));
      let interference = -power;
      for (let i = first; i < first + width; i++) interference += totals[i * nodes + node]!;
      if (noise > bearable) outcomes[node] = PROPAGATION;
      else outcomes[node] = noise + interference > bearable ? COLLISION : DECODED;
    }
    return outcomes;
  }

  private locateNodes(): void {
    const { nodes, xs, ys, deafness, positions } = this;
    const { stations } = this.state;
    for (let node = 0; node < nodes; node++) {
      const { x, y } = positions.position(node);
      xs[node] = x;
      ys[node] = y;
      deafness[node] = stations[node]!.on && positions.leg(node).present ? 0 : RECEIVER_OFF;
    }
  }

  /** A block's power is spread evenly over its subchannels. */
  private radiate({ x, y, powerUw, key, first, width }: SentBlock, powers: Float64Array): void {
    const { nodes, xs, ys, totals, channel, positions } = this;
    for (let node = 0; node < nodes; node++)
      powers[node] =
        powerUw * channel.gain(positions.wrapped(x - xs[node]!), y - ys[node]!, drawAt(key, node));
    const share = 1 / width;
    for (let row = first * nodes; row < (first + width) * nodes; row += nodes)
      for (let node = 0; node < nodes; node++) totals[row + node]! += share * powers[node]!;
  }

  private countBusy(): void {
    const { nodes, totals, deafness } = this;
    const { busy } = this.state;
    for (let node = 0; node < nodes; node++) {
      if (deafness[node] === RECEIVER_OFF) continue;
      let count = 0;
      for (let at = node; at < totals.length; at += nodes) count += Number(totals[at]! >= SENSITIVITY_UW);
      busy[node]! += count;
    }
  }
}
