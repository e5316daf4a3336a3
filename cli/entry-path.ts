import { fileURLToPath } from 'node:url';

/** The path of another part of the build. It is computed, so that the bundler does not treat it as an asset. */
export const entryPath = (name: string): string =>
  fileURLToPath(new URL(['.', name].join('/'), import.meta.url));
