import type { Preset } from '../../run/kind.ts';

export const presets: Preset[] = [
  {
    id: 'bgpsec',
    name: 'Announcements',
    summary: 'New prefixes spread over 30 ASes whose key caches are cold, with lazy or eager verification.',
    featured: ['verify', 'keyFetchMs', 'ases'],
    scenario: { kind: 'bgpsec' },
  },
  {
    id: 'bgpsec-dump',
    name: 'Table dump',
    summary: 'A link fails, and a router is sent 300,000 routes to verify and pass on.',
    featured: ['verify', 'dumpRoutes', 'dumpHops'],
    scenario: {
      kind: 'bgpsec',
      announcements: 1,
      durationS: 3600,
      drainS: 5600,
      deadlineMs: 60_000,
      dumpRoutes: 300_000,
      schemes: ['ecdsa', { id: 'ecdsa', label: 'Eager ECDSA', verify: 'eager' }, 'lazy-aggregate'],
      interventions: [{ atS: 2, kind: 'fail-link' }],
    },
  },
];
