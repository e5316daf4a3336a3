// Decides which nodes decode the blocks of one subframe.
import type { BlockLoss } from '../link.ts';
import type { Positions } from '../movement/positions.ts';
import { drawAt, NOISE_PER_RESOURCE_BLOCK_UW, SENSITIVITY_UW, type Channel } from './channel.ts';
import type { LteState, SentBlock } from './state.ts';
import type { Mcs } from './transport-blocks.ts';

const [OFF, LISTENING, SENDING] = [0, 1, 2];

/** It holds only scratch space for the subframe that was last put on the air. */
export class LteMedium {
  private readonly nodes: number;
  private readonly xs: Float64Array;
  private readonly ys: Float64Array;
  private readonly activities: Uint8Array;
  /** By subchannel and node, the power of all blocks together. */
  private readonly totals: Float64Array[];
  /** By block and node. */
  private readonly powers: Float64Array[] = [];
  private blocks: SentBlock[] = [];

  constructor(
    subchannels: number,
    private readonly state: LteState,
    private readonly channel: Channel,
    private readonly positions: Positions,
  ) {
    this.nodes = state.stations.length;
    this.xs = new Float64Array(this.nodes);
    this.ys = new Float64Array(this.nodes);
    this.activities = new Uint8Array(this.nodes);
    this.totals = Array.from({ length: subchannels }, () => new Float64Array(this.nodes));
  }

  /** A block's power is spread evenly over its subchannels. */
  carry(blocks: SentBlock[]): void {
    const { nodes, xs, ys, activities, totals, channel, positions } = this;
    const { stations, busy } = this.state;
    this.blocks = blocks;
    for (let node = 0; node < nodes; node++) {
      const { x, y } = positions.position(node);
      xs[node] = x;
      ys[node] = y;
      activities[node] = stations[node]!.on && positions.leg(node).present ? LISTENING : OFF;
    }
    for (const total of totals) total.fill(0);
    blocks.forEach(({ sender, x, y, powerUw, key, first, width }, index) => {
      activities[sender] = SENDING;
      const powers = (this.powers[index] ??= new Float64Array(nodes));
      for (let node = 0; node < nodes; node++)
        powers[node] =
          powerUw * channel.gain(positions.wrapped(x - xs[node]!), y - ys[node]!, drawAt(key, node));
      const share = 1 / width;
      for (const total of totals.slice(first, first + width))
        for (let node = 0; node < nodes; node++) total[node]! += share * powers[node]!;
    });
    for (const total of totals)
      for (let node = 0; node < nodes; node++)
        if (total[node]! >= SENSITIVITY_UW && activities[node] !== OFF) busy[node]!++;
  }

  /** The nodes at which the block with this index is strong enough to be sensed. */
  sensing(index: number): number[] {
    const powers = this.powers[index]!;
    const nodes: number[] = [];
    for (let node = 0; node < powers.length; node++) if (powers[node]! >= SENSITIVITY_UW) nodes.push(node);
    return nodes;
  }

  /** The first cause that applies, or null if the node decodes the block with this index. */
  loss(index: number, mcs: Mcs, node: number): BlockLoss | 'receiver-off' | 'collision' | null {
    const activity = this.activities[node];
    if (activity !== LISTENING) return activity === OFF ? 'receiver-off' : 'half-duplex';
    const power = this.powers[index]![node]!;
    if (power < SENSITIVITY_UW) return 'below-sensing';
    const { key, first, width, resourceBlocks } = this.blocks[index]!;
    const bearable = power / this.channel.neededSinr(mcs, drawAt(key, node));
    const noise = resourceBlocks * NOISE_PER_RESOURCE_BLOCK_UW;
    if (noise > bearable) return 'propagation';
    let interference = -power;
    for (let i = first; i < first + width; i++) interference += this.totals[i]![node]!;
    return noise + interference > bearable ? 'collision' : null;
  }
}
