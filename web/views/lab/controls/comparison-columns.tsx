// The columns of the scheme comparison. The qualities are those of Table I in the RA paper.
import type { ReactNode } from 'react';
import { schemeById } from '../../../../sim/auth/registry.ts';
import type { Degree, Qualities } from '../../../../sim/auth/traits.ts';
import { duration, number } from '../../../../sim/base/wording.ts';
import type { Compared } from '../../../../sim/run/comparison.ts';

export interface ComparisonColumn {
  name: string;
  meaning: string;
  /** Returns the sort key. Lower is better, and null sorts last. */
  rank: (row: Compared) => number | null;
  cell: (row: Compared) => ReactNode;
}

function storage(bytes: number): string {
  if (bytes >= 999_500) return `${number(bytes / 1e6)} MB`;
  return bytes >= 10_000 ? `${number(bytes / 1e3)} kB` : `${number(Math.round(bytes))} B`;
}

const size = (name: string, meaning: string, of: (row: Compared) => number | null): ComparisonColumn => ({
  name,
  meaning,
  rank: of,
  cell: (row) => (of(row) === null ? '–' : storage(of(row)!)),
});

const MARKS = { published: '', measured: '', estimated: '≈', 'user-supplied': '*' };

const time = (name: string, meaning: string, step: 'sign' | 'verify'): ComparisonColumn => ({
  name,
  meaning,
  rank: (row) => row[step]?.us ?? null,
  cell: ({ [step]: priced }) =>
    priced ? <span title={priced.origin}>{MARKS[priced.origin] + duration(priced.us)}</span> : '–',
});

const DEGREES: Degree[] = ['yes', 'partly', 'no'];
const TONES = { yes: 'good', partly: undefined, no: 'bad' };

const quality = (name: string, meaning: string, of: (row: Compared) => Degree | null): ComparisonColumn => ({
  name,
  meaning,
  rank: (row) => (of(row) === null ? null : DEGREES.indexOf(of(row)!)),
  cell: (row) => <span className={TONES[of(row) ?? 'partly']}>{of(row) ?? '–'}</span>,
});

/** A column for a quality that the scheme declares. It is unknown for a user's own scheme. */
const declared = (name: string, meaning: string, key: keyof Qualities) =>
  quality(name, meaning, ({ id, qualities }) => (schemeById(id).own ? null : qualities[key]));

export const columnsFor = (deadlineMs: number): ComparisonColumn[] => [
  {
    name: 'Security',
    meaning: 'The logarithm of the work of the best known classical forgery.',
    rank: ({ securityBits }) => -securityBits,
    cell: ({ securityBits }) => `${Math.floor(securityBits)} bits`,
  },
  size('Adds', 'Bytes on each message, without keys and roots.', (row) => row.authenticatorBytes),
  time('Sign', 'Online, for one message.', 'sign'),
  time('Verify', 'For one message.', 'verify'),
  size('Signer stores', 'Keys, tables and pools for one stream.', (row) => row.signerBytes),
  size('Verifier stores', 'Keys for one stream.', (row) => row.verifierBytes),
  quality('Quick enough', 'Signing and verifying alone fit the deadline.', ({ sign, verify, refusal }) => {
    if (refusal !== undefined) return null;
    return (sign?.us ?? 0) + (verify?.us ?? 0) <= 1000 * deadlineMs ? 'yes' : 'no';
  }),
  declared('At once', 'No buffering, and no waiting for a key.', 'immediate'),
  declared('Scales', 'More receivers cost nothing more.', 'scalable'),
  declared('Key lasts', 'No new public keys need be sent.', 'lastingKey'),
  declared('No sync', 'It needs no synchronised clocks or blocks.', 'clockFree'),
  declared('Stays safe', 'Its security does not end with a time window.', 'timeless'),
  declared('Bears loss', 'A message can be judged whatever else was lost.', 'lossTolerant'),
  quality('Proof', 'A third party can be convinced: non-repudiation.', ({ id }) =>
    schemeById(id).capabilities.signature ? 'yes' : 'no',
  ),
];
