import { plainText } from './plain-text.ts';

/** An error in the user's input. Its message names the place and the cause, and is shown unchanged. */
export class InputError extends Error {
  override name = 'InputError';

  /** The message often quotes the input, so unprintable characters are replaced. */
  constructor(message: string) {
    super(plainText(message));
  }
}

export type KeyPath = readonly PropertyKey[];

const pathText = (path: KeyPath): string =>
  path.map((key, i) => (typeof key === 'number' ? `[${key}]` : (i ? '.' : '') + String(key))).join('');

/** An error at one key of a document. The caller that read the document adds the file name and the line. */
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

/** Runs `read`, and puts `path` in front of the path of any input error that it throws. */
export function under<T>(path: KeyPath, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof KeyError) throw new KeyError([...path, ...error.path], error.fault);
    if (error instanceof InputError) throw new KeyError(path, error.message);
    throw error;
  }
}
