import type { Ns } from '../../engine/time.ts';
import { standing, type Point } from './fixed.ts';
import type { Leg, Movement } from './movement.ts';

/** How far a node may stray from where it was indexed, as a share of the reach. */
const SLACK = 0.125;

/** A node's motion is its leg's `from`, `x`, `y`, `vx`, `vy` and `present`. */
const MOTION = 6;

const xOf = (motions: Float64Array, node: number, now: Ns): number =>
  motions[MOTION * node + 1]! + motions[MOTION * node + 3]! * ((now - motions[MOTION * node]!) * 1e-9);

const yOf = (motions: Float64Array, node: number, now: Ns): number =>
  motions[MOTION * node + 2]! + motions[MOTION * node + 4]! * ((now - motions[MOTION * node]!) * 1e-9);

// Cells 2^14 apart share a key. That only adds candidates, and keeps every key a small integer.
const cellKey = (column: number, row: number): number => ((column & 0x3fff) << 14) | (row & 0x3fff);

/** The cached neighbours of one node. No node can enter or leave the circle before `until`. */
interface Neighbourhood {
  radiusM: number;
  nodes: readonly number[];
  until: Ns;
}

// Movements build their legs in many shapes. Copies of one shape keep the inner loops several times faster.
const plain = ({ from, until, x, y, vx, vy, present }: Leg): Leg => ({ from, until, x, y, vx, vy, present });

export const firstLegs = (movement: Movement): Leg[] =>
  Array.from({ length: movement.nodes }, (_, node) => movement.first(node));

/**
 * Where every node is now. Only `ownLegs` is state, and the rest is a cache. Results are in order of node number, so
 * they do not depend on when the cache was built or on earlier queries.
 */
export class Positions {
  /** For each cell, the nodes indexed in it or in the eight around it. */
  private readonly cells = new Map<number, number[]>();
  private readonly legs: Leg[];
  /** The legs once more, as `MOTION` numbers for each node, so that a search reads little memory. */
  private readonly motions: Float64Array;
  /** Scratch space for `search`. */
  private readonly found: number[] = [];
  private readonly indexedAt: (Point | null)[];
  private readonly neighbourhoods: (Neighbourhood | null)[];
  /** The largest radius that `within` has been given. The grid is sized for it. */
  private reachM = 0;
  private slackM = 1;
  private cellM = 1;
  /** Before this time no leg ends and no node strays beyond the slack. */
  private freshUntil: Ns = -Infinity;
  private topSpeedMps = 0;
  /** The length of a ring and its inverse, or zeros on any other map. */
  private readonly ringM: number;
  private readonly turnsPerM: number;

  constructor(
    private readonly movement: Movement,
    private readonly ownLegs: Leg[],
    private readonly clock: { readonly now: Ns },
  ) {
    this.ringM = movement.ringM ?? 0;
    this.turnsPerM = 1 / (movement.ringM ?? Infinity);
    this.legs = [];
    this.motions = new Float64Array(MOTION * ownLegs.length);
    ownLegs.forEach((leg, node) => this.setLeg(node, leg));
    this.indexedAt = ownLegs.map(() => null);
    this.neighbourhoods = ownLegs.map(() => null);
  }

  leg(node: number): Readonly<Leg> {
    if (this.clock.now >= this.freshUntil) this.refresh();
    return this.legs[node]!;
  }

  isPresent(node: number): boolean {
    if (this.clock.now >= this.freshUntil) this.refresh();
    return this.motions[MOTION * node + 5] === 1;
  }

  position(node: number): Point {
    return this.along(this.leg(node));
  }

  distance(a: number, b: number): number {
    const { x, y } = this.position(a);
    const dx = this.wrapped(x - xOf(this.motions, b, this.clock.now));
    const dy = y - yOf(this.motions, b, this.clock.now);
    return Math.sqrt(dx * dx + dy * dy);
  }

  distances(node: number, others: readonly number[]): number[] {
    const { x, y } = this.position(node);
    const { motions } = this;
    const { now } = this.clock;
    const distances = new Array<number>(others.length);
    for (let i = 0; i < others.length; i++) {
      const dx = this.wrapped(x - xOf(motions, others[i]!, now));
      const dy = y - yOf(motions, others[i]!, now);
      distances[i] = Math.sqrt(dx * dx + dy * dy);
    }
    return distances;
  }

  /** A difference in x, taken the shorter way if the map is a ring. */
  wrapped(dx: number): number {
    const turns = dx * this.turnsPerM;
    return Math.abs(turns) < 0.499 ? dx : dx - this.ringM * Math.floor(turns + 0.5);
  }

  /** The other nodes on the map that are at most `radiusM` from `node`, in ascending order. */
  within(node: number, radiusM: number): readonly number[] {
    if (radiusM > this.reachM) this.resizeGrid(radiusM);
    if (!this.isPresent(node)) return [];
    const last = this.neighbourhoods[node];
    if (last?.radiusM === radiusM && this.clock.now < last.until) return last.nodes;
    return (this.neighbourhoods[node] = this.search(node, radiusM)).nodes;
  }

  /** Ends a node's movement for the rest of the run, and puts it on the map at `point`. */
  moveTo(node: number, point: Point): void {
    this.setLeg(node, standing(point, this.clock.now));
    this.freshUntil = -Infinity;
    this.neighbourhoods.fill(null);
  }

  private resizeGrid(reachM: number): void {
    this.reachM = reachM;
    this.slackM = Math.max(1, reachM * SLACK);
    // While a neighbourhood is cached, both its node and one from beyond the nine cells may move by the slack.
    this.cellM = reachM + 2 * this.slackM;
    this.indexedAt.fill(null);
    this.freshUntil = -Infinity;
  }

  private search(node: number, radiusM: number): Neighbourhood {
    const { x, y } = this.position(node);
    const { cellM, found, motions } = this;
    const { now } = this.clock;
    let count = 0;
    let closestCall = radiusM * radiusM;
    const candidates = this.cells.get(cellKey(this.columnOf(x), Math.floor(y / cellM)))!;
    for (let i = 0; i < candidates.length; i++) {
      const other = candidates[i]!;
      if (other === node || motions[MOTION * other + 5] === 0) continue;
      const dx = this.wrapped(xOf(motions, other, now) - x);
      const dy = yOf(motions, other, now) - y;
      const excess = dx * dx + dy * dy - radiusM * radiusM;
      if (excess <= 0) found[count++] = other;
      if (Math.abs(excess) < closestCall) closestCall = Math.abs(excess);
    }
    // |d − r| = |d² − r²| / (d + r), and d < 2r in any close call. A micrometre covers rounding.
    const marginM = closestCall / (3 * radiusM) - 1e-6;
    const safeNs = this.topSpeedMps === 0 ? Infinity : (1e9 * marginM) / (2 * this.topSpeedMps);
    // A list that has not changed keeps its identity, so that its users can tell.
    const last = this.neighbourhoods[node]?.nodes;
    const isSame = last?.length === count && last.every((other, i) => other === found[i]);
    const nodes = isSame ? last : found.slice(0, count);
    return { radiusM, nodes, until: Math.min(this.freshUntil, now + safeNs) };
  }

  /** A ring is one column, so that its ends meet. */
  private columnOf(x: number): number {
    return this.ringM === 0 ? Math.floor(x / this.cellM) : 0;
  }

  private setLeg(node: number, leg: Leg): void {
    this.ownLegs[node] = leg;
    this.legs[node] = plain(leg);
    this.motions.set([leg.from, leg.x, leg.y, leg.vx, leg.vy, Number(leg.present)], MOTION * node);
  }

  private along(leg: Leg): Point {
    const seconds = (this.clock.now - leg.from) * 1e-9;
    return { x: leg.x + leg.vx * seconds, y: leg.y + leg.vy * seconds };
  }

  private refresh(): void {
    const { legs, ownLegs, movement } = this;
    for (let node = 0; node < legs.length; node++) {
      while (legs[node]!.until <= this.clock.now) this.setLeg(node, movement.next(node, ownLegs[node]!));
    }
    if (!this.gridHolds()) {
      this.rebuild();
      this.gridHolds();
    }
  }

  /** Returns whether every node is within half the slack of where it was indexed. If so, it also sets `freshUntil`. */
  private gridHolds(): boolean {
    let until = Infinity;
    this.topSpeedMps = 0;
    for (let node = 0; node < this.legs.length; node++) {
      const leg = this.legs[node]!;
      until = Math.min(until, leg.until);
      if (!leg.present) continue;
      const indexed = this.indexedAt[node];
      if (!indexed) return false;
      const { x, y } = this.along(leg);
      const strayed = Math.max(Math.abs(x - indexed.x), Math.abs(y - indexed.y));
      if (strayed > this.slackM / 2) return false;
      const speed = Math.sqrt(leg.vx * leg.vx + leg.vy * leg.vy);
      this.topSpeedMps = Math.max(this.topSpeedMps, speed);
      until = Math.min(until, this.clock.now + (0.99e9 * (this.slackM - strayed)) / speed);
    }
    this.freshUntil = until;
    return true;
  }

  private rebuild(): void {
    this.cells.clear();
    this.legs.forEach((leg, node) => {
      const point = leg.present ? this.along(leg) : null;
      this.indexedAt[node] = point;
      if (!point) return;
      const column = this.columnOf(point.x);
      const row = Math.floor(point.y / this.cellM);
      for (let near = 0; near < 9; near++) {
        const key = cellKey(column - 1 + (near % 3), row - 1 + Math.floor(near / 3));
        const cell = this.cells.get(key);
        if (cell) cell.push(node);
        else this.cells.set(key, [node]);
      }
    });
  }
}
