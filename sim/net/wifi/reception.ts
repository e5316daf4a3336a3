import type { LinkLoss, Reception } from './station.ts';

export const newReception = (audience: readonly number[]): Reception => ({
  audience,
  losses: audience.map(() => null),
  others: [],
});

/** Marks a broadcast as lost to everyone who has not lost it already. */
export function loseAll(reception: Reception, reason: LinkLoss): void {
  reception.losses = reception.losses.map((loss) => loss ?? reason);
  reception.others = [];
}

/** Reassembles broadcasts: a node has the datagram only if it has read every frame. */
export class Reassembly {
  /** Scratch space, all zero between calls. */
  private readonly marks: Uint8Array;

  constructor(nodes: number) {
    this.marks = new Uint8Array(nodes);
  }

  add(reception: Reception, first: boolean, readers: number[], why: (node: number) => LinkLoss): void {
    const { marks } = this;
    const { audience, losses } = reception;
    for (const node of readers) marks[node] = 1;
    for (let i = 0; i < audience.length; i++) {
      const node = audience[i]!;
      if (marks[node] === 0) losses[i] ??= why(node);
      else marks[node] = 2;
    }
    reception.others = (first ? readers : reception.others).filter((node) => marks[node] === 1);
    for (const node of readers) marks[node] = 0;
  }
}
