import { plainText } from './plain-text.ts';

/** A fault in what the user gave us. Its message names the place and the cause, and is shown as it is. */
export class InputError extends Error {
  override name = 'InputError';

  /** The message often quotes the input. */
  constructor(message: string) {
    super(plainText(message));
  }
}

export type KeyPath = readonly PropertyKey[];

const pathText = (path: KeyPath): string =>
  path.map((key, i) => (typeof key === 'number' ? `[${key}]` : (i ? '.' : '') + String(key))).join('');

/** A fault at one key of a document. Whoever knows where the document came from adds file and line. */
export class KeyError extends InputError {
  readonly fault: string;

  constructor(
    readonly path: KeyPath,
    fault: string,
  ) {
    super(path.length > 0 ? `${pathText(path)}: ${fault}` : fault);
    this.fault = plainText(fault);
  }
}

/** Runs `read`, placing any fault that it finds below `path`. */
export function under<T>(path: KeyPath, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof KeyError) throw new KeyError([...path, ...error.path], error.fault);
    if (error instanceof InputError) throw new KeyError(path, error.message);
    throw error;
  }
}
