import type { Host } from '../../sim/features/bench/index.ts';

/** The order matters, since a browser's user agent may also name those listed after it. */
const BROWSERS = {
  Firefox: /Firefox\/(\d+)/,
  Edge: /Edg\/(\d+)/,
  Chromium: /Chrome\/(\d+)/,
  Safari: /Version\/(\d+)/,
};

function browserName(): string {
  for (const [name, pattern] of Object.entries(BROWSERS)) {
    const version = pattern.exec(navigator.userAgent)?.[1];
    if (version) return `${name} ${version}`;
  }
  return 'an unknown browser';
}

export const HOST = {
  browser: browserName(),
  cpu: null,
  cores: navigator.hardwareConcurrency,
  crossOriginIsolated,
  commit: (import.meta.env.COMMIT as string) || undefined,
} satisfies Host;
