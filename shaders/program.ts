// Programs for kernels/machine.wgsl. Operands are slots or constants; see layout.ts.

export type Instruction = readonly [operation: number, out: number, a: number, b: number];

/** out ≡ a · b / R. */
export const multiply = (out: number, a: number, b: number): Instruction => [0, out, a, b];
export const add = (out: number, a: number, b: number): Instruction => [1, out, a, b];

/** At 1024 bits a sixth bit saves under 1% of the steps and doubles the table, which halves the largest batch. */
const WINDOW_WIDTHS = [1, 2, 3, 4, 5];

interface Window {
  position: number;
  value: number;
}

/**
 * HAA's constant-length non-zero windows: from the least significant end, zeros are skipped and a one opens a
 * window of `width` bits, whose value is therefore odd. Returns the most significant first.
 */
export function nonZeroWindows(exponent: bigint, width: number): Window[] {
  const bits = exponent.toString(2);
  const windows: Window[] = [];
  for (let end = bits.length; end > 0; end -= bits[end - 1] === '1' ? width : 1) {
    if (bits[end - 1] === '0') continue;
    windows.push({
      position: bits.length - end,
      value: parseInt(bits.slice(Math.max(0, end - width), end), 2),
    });
  }
  return windows.reverse();
}

export interface Power {
  steps: Instruction[];
  /** The slot that then holds the power. */
  result: number;
}

function powerByWindows(base: number, windows: readonly Window[]): Power {
  const work = base + 1;
  const oddPower = (value: number) => (value === 1 ? base : work + (value - 1) / 2);
  const largest = Math.max(...windows.map(({ value }) => value));
  const steps = largest > 1 ? [multiply(work, base, base)] : [];
  for (let value = 3; value <= largest; value += 2) {
    steps.push(multiply(oddPower(value), oddPower(value - 2), work));
  }

  let result = oddPower(windows[0]!.value);
  const multiplyBy = (operand: number) => {
    steps.push(multiply(work, result, operand));
    result = work;
  };
  windows.forEach(({ position }, i) => {
    const next = windows[i + 1];
    for (let bit = next?.position ?? 0; bit < position; bit++) multiplyBy(result);
    if (next) multiplyBy(oddPower(next.value));
  });
  return { steps, result };
}

/** Raises slot `base`, in Montgomery form, to a positive exponent. Overwrites up to 16 slots after `base`. */
export function power(base: number, exponent: bigint): Power {
  return WINDOW_WIDTHS.map((width) => powerByWindows(base, nonZeroWindows(exponent, width))).reduce(
    (best, other) => (other.steps.length < best.steps.length ? other : best),
  );
}
