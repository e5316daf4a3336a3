import { fileURLToPath } from 'node:url';

/** Another entry of the build. The name is computed so that the bundler does not take it for an asset. */
export const entryPath = (name: string): string =>
  fileURLToPath(new URL(['.', name].join('/'), import.meta.url));
