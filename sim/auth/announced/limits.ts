import { KeyError } from '../../base/input-error.ts';

const LARGEST_KEY_MB = 64;

/** `param` is the one to turn down. */
export function limitKey(param: string, bytes: number): void {
  const megabytes = Math.ceil(bytes / 2 ** 20);
  if (megabytes > LARGEST_KEY_MB)
    throw new KeyError([param], `one key would take ${megabytes} MB, and may take up to ${LARGEST_KEY_MB}`);
}

/** A fragment's number is one byte, and the smallest frame carries 243. */
const LARGEST_ANNOUNCED_BYTES = 60_000;

export function limitAnnounced(param: string, bytes: number): void {
  if (bytes > LARGEST_ANNOUNCED_BYTES) {
    const fault = `an announcement would carry ${bytes} bytes of keys, and holds up to ${LARGEST_ANNOUNCED_BYTES}`;
    throw new KeyError([param], fault);
  }
}
