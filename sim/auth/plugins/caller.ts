// Calls a plug-in's functions and checks what they give, so that every fault names the plug-in and the function.
import type { z } from 'zod';
import type { Bytes } from '../../base/bytes.ts';
import { InputError, KeyError } from '../../base/input-error.ts';
import { messageOf } from '../../base/message-of.ts';
import { validate } from '../../base/validate.ts';
import { deviceById } from '../devices/built-in.ts';
import { quote } from '../devices/price-list.ts';
import type { Scheme } from '../scheme.ts';
import type { Work } from '../work.ts';

/** Runs a plug-in's code. It may stop the code, with an error whose message starts with `name`. */
export interface Guarded {
  <T>(name: string, call: () => T): T;
  /** Given if guarding many calls together is cheaper than guarding each. */
  inSlice?: Scheme['inSlice'];
}

export const unguarded: Guarded = (_, call) => call();

/** A device that prices every primitive, itself or through its base. */
const PRICING_DEVICE = 'beagleboard-x15';

function isWork(value: unknown): value is Work {
  const { op, params, count, parts } = (value ?? {}) as Partial<Work>;
  const isCounted = typeof count === 'number' && count >= 0 && count < Infinity;
  return (
    typeof op === 'string' &&
    params instanceof Object &&
    isCounted &&
    Array.isArray(parts) &&
    parts.every(isWork)
  );
}

export class Caller {
  private isInside = false;
  private readonly priced = new WeakSet<Work>();

  constructor(
    private readonly id: string,
    private readonly guarded: Guarded,
  ) {}

  fault(name: string, what: string): InputError {
    return new InputError(`the plug-in ${this.id}: ${name} ${what}`);
  }

  /** What the plug-in throws becomes the `cause` of a fault. A call from inside another is under that one's guard. */
  call<Result>(name: string, run: () => Result): Result {
    const caught = () => {
      try {
        return run();
      } catch (cause) {
        if (cause instanceof InputError) throw cause;
        throw Object.assign(this.fault(name, `threw: ${messageOf(cause)}`), { cause });
      }
    };
    const { isInside } = this;
    this.isInside = true;
    try {
      const result = isInside ? caught() : this.guarded(`the plug-in ${this.id}: ${name}`, caught);
      if (!(result instanceof Promise)) return result;
      result.catch(() => undefined);
      throw this.fault(name, 'returned a promise; it must be synchronous');
    } finally {
      this.isInside = isInside;
    }
  }

  /** A call that is stopped within a slice does not reach its `finally`. */
  readonly inSlice = (step: () => boolean): void => {
    try {
      this.guarded.inSlice!(step);
    } finally {
      this.isInside = false;
    }
  };

  /** Checks the members of an object that `name` gave. */
  members(name: string, schema: z.ZodType, value: unknown): void {
    try {
      validate(schema, value);
    } catch (error) {
      throw error instanceof KeyError ? this.fault(name, `gave a faulty result: ${error.message}`) : error;
    }
  }

  number(name: string, value: unknown, min: number, max: number, whole = true): number {
    const isInRange = typeof value === 'number' && value >= min && value <= max;
    if (isInRange && (!whole || Number.isInteger(value))) return value;
    throw this.fault(
      name,
      `is ${String(value)}; it must be a ${whole ? 'whole ' : ''}number from ${min} to ${max}`,
    );
  }

  /** Returns a copy, which the plug-in cannot change later. */
  bytes(name: string, what: string, value: unknown, length: number): Bytes {
    if (!(value instanceof Uint8Array)) throw this.fault(name, `must give its ${what} as a Uint8Array`);
    if (value.length !== length)
      throw this.fault(name, `gave a ${what} of ${value.length} bytes, not the declared ${length}`);
    return new Uint8Array(value);
  }

  boolean(name: string, value: unknown): boolean {
    if (typeof value !== 'boolean') throw this.fault(name, 'must return true or false');
    return value;
  }

  status(name: string, value: unknown): string {
    if (typeof value === 'string' && /^[a-z][a-z0-9-]{0,31}$/.test(value)) return value;
    throw this.fault(
      name,
      `gave ${String(value)}; it must give a word in small letters, such as "ok" or "mac"`,
    );
  }

  /** The work is frozen, because its prices are cached by its identity. */
  work(name: string, value: unknown): Work {
    if (this.priced.has(value as Work)) return value as Work;
    if (!isWork(value))
      throw this.fault(
        name,
        'needs work, as made by a function from counted, or by the toolkit’s work functions',
      );
    try {
      const { us } = quote(deviceById(PRICING_DEVICE), value);
      if (!(us >= 0 && us < Infinity)) throw new Error(`its time comes to ${us} µs`);
    } catch (error) {
      throw this.fault(name, `reported work that cannot be priced: ${messageOf(error)}`);
    }
    this.priced.add(Object.freeze(value));
    return value;
  }
}
