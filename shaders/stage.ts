// A computation, in the form that the kernels take. It does not depend on the batch.
import { blockBytes, constantBlock, FIRST_SLOT, LANES, limbInverse, tilesFor } from './layout.ts';
import type { Instruction } from './program.ts';

const STEP_WORDS = 4;

export interface Routine {
  modulus: bigint;
  constants: readonly bigint[];
  /** Must leave the outputs below twice the modulus. */
  steps: readonly Instruction[];
}

interface StageSpec {
  modulusBytes: number;
  /**
   * One or two, each run on every item by an invocation of its own. The shorter one repeats its last step, which
   * must therefore not overwrite an operand.
   */
  routines: readonly Routine[];
  /** An input longer than the modulus fills two slots: x mod R, then ⌊x / R⌋. */
  inputs: { count: number; bytes: number };
  outputs: number;
}

export class GpuStage {
  readonly spec: StageSpec;
  readonly steps: number;
  readonly programs: Uint32Array<ArrayBuffer>;
  readonly constants: Uint32Array<ArrayBuffer>;
  /** Per item. */
  readonly inputBytes: number;
  /** Per item. */
  readonly outputBytes: number;
  readonly tiles: number;
  readonly #slots: number;
  readonly #inputSlots: number;

  constructor(spec: StageSpec) {
    const { modulusBytes, routines, inputs, outputs } = spec;
    this.spec = spec;
    this.steps = Math.max(...routines.map(({ steps }) => steps.length));
    this.inputBytes = inputs.count * inputs.bytes;
    this.outputBytes = routines.length * outputs * modulusBytes;
    this.tiles = tilesFor(modulusBytes);
    this.#inputSlots = Math.ceil(inputs.bytes / modulusBytes);

    const padded = routines.flatMap(({ steps }) =>
      Array.from({ length: this.steps }, (_, i) => steps[i] ?? steps.at(-1)!),
    );
    this.programs = new Uint32Array(STEP_WORDS * padded.length);
    padded.forEach((step, i) => this.programs.set(step, STEP_WORDS * i));
    this.constants = constantBlock(
      this.tiles,
      routines.map(({ modulus, constants }) => [modulus, ...constants]),
    );
    const filled = FIRST_SLOT + inputs.count * this.#inputSlots;
    this.#slots = padded.reduce((slots, [, out]) => Math.max(slots, out + 1), filled);
  }

  /** The size of the `numbers` buffer. */
  numbersBytes(items: number): number {
    return (1 + Math.ceil(items / LANES) * this.spec.routines.length * this.#slots) * blockBytes(this.tiles);
  }

  /** The most items whose `numbers`, the largest buffer, fits in `bytes`. */
  capacity(bytes: number): number {
    const fixed = this.numbersBytes(0);
    return LANES * Math.floor((bytes - fixed) / (this.numbersBytes(LANES) - fixed));
  }

  /** The shader's `Batch`, set to run the whole program. */
  uniforms(items: number): Uint32Array<ArrayBuffer> {
    const { modulusBytes, routines, inputs } = this.spec;
    const [first = 0, second = 0] = routines.map(({ modulus }) => limbInverse(modulus));
    const shape = [this.steps, items, this.tiles, this.#slots];
    const sizes = [inputs.bytes / 4, this.#inputSlots, modulusBytes / 4];
    const padding = 0;
    return Uint32Array.of(0, this.steps, first, second, ...shape, ...sizes, padding);
  }
}
