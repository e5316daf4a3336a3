// Chooses which schemes are timed, with which parameters and on which messages.
import { z } from 'zod';
import { SCHEMES, schemeById } from '../../../../auth/registry.ts';
import type { Scheme } from '../../../../auth/scheme.ts';
import { KeyError, under } from '../../../../base/input-error.ts';
import { plainText } from '../../../../base/plain-text.ts';
import { hint, validate } from '../../../../base/validate.ts';
import { changesAt, resolveAxis, type axisSchema } from '../../../sweep/axis.ts';

const MOST_SUBJECTS = 200;

const value = z.union([z.string(), z.number(), z.boolean()], 'expected a number, text, true or false');
type Settings = Record<string, z.output<typeof value>>;

export const entrySchema = z.union(
  [
    z.string(),
    z.object({ id: z.string(), label: z.string().max(80).overwrite(plainText).optional() }).catchall(value),
  ],
  'expected a scheme’s id, or its id and parameters',
);
export type Entry = string | { id: string; label?: string; [key: string]: Settings[string] | undefined };

const workloadSchema = z.object({
  payloadBytes: z.int().min(1).max(60_000).default(48),
  /** How many essential bits there are, at the start of the payload. */
  bits: z.int().min(1).max(4096).default(32),
  receivers: z.int().min(1).max(1000).default(1),
  /** With more than one hop, the workload is a path, and signing means adding its last hop. */
  hops: z.int().min(1).max(64).default(1),
  /** By default, slower schemes get fewer messages. */
  messages: z.int().min(1).max(1000).optional(),
  gapMs: z.number().min(0).max(50).default(1),
});
const WORKLOAD_KEYS = Object.keys(workloadSchema.shape);

export interface BenchSubject {
  scheme: Scheme;
  label?: string;
  /** The settings that were asked for, plus the coverage if the scheme has a choice of it. */
  chosen: Settings;
  params: Record<string, unknown>;
  workload: z.output<typeof workloadSchema>;
}

type SubjectRequest = Pick<BenchSubject, 'scheme' | 'label' | 'chosen'>;

function subjectOf(request: SubjectRequest): BenchSubject {
  const { scheme } = request;
  // The papers time their schemes on the essential bits. Choosing that here puts it in the case's name.
  const chosen =
    'coverage' in scheme.params.shape ? { coverage: 'essential', ...request.chosen } : request.chosen;
  const own = Object.entries(chosen).filter(
    ([key]) => key in scheme.params.shape || !WORKLOAD_KEYS.includes(key),
  );
  const workload = validate(workloadSchema, chosen);
  if (workload.bits > 8 * workload.payloadBytes)
    throw new KeyError(['bits'], `a payload of ${workload.payloadBytes} bytes has fewer; raise payloadBytes`);
  if (workload.hops > 1 && scheme.path === undefined)
    throw new KeyError(['hops'], 'this scheme cannot sign along a path');
  return { ...request, chosen, workload, params: validate(scheme.params, Object.fromEntries(own)) };
}

const keysOf = ({ scheme }: SubjectRequest) => [
  ...Object.keys(scheme.params.shape),
  ...WORKLOAD_KEYS.filter((key) => key !== 'hops' || scheme.path !== undefined),
];

/** A key is `name` or `scheme.name`. Returns the name, or undefined if the key does not apply to this scheme. */
function nameIn(request: SubjectRequest, key: string): string | undefined {
  const dot = key.lastIndexOf('.');
  const [owner, name] = [key.slice(0, Math.max(0, dot)), key.slice(dot + 1)];
  return ['', request.scheme.id, request.label].includes(owner) && keysOf(request).includes(name)
    ? name
    : undefined;
}

function varied(requests: SubjectRequest[], written: z.output<typeof axisSchema>): SubjectRequest[] {
  const keys = Object.keys(written.set ?? { [written.key]: [] });
  const unknownKey = keys.find((key) => requests.every((request) => nameIn(request, key) === undefined));
  if (unknownKey !== undefined) {
    const known = requests.flatMap((request) =>
      keysOf(request).map((name) => (unknownKey.includes('.') ? `${request.scheme.id}.${name}` : name)),
    );
    throw new KeyError([], `no chosen scheme has "${unknownKey}"; ${hint(unknownKey, [...new Set(known)])}`);
  }
  const all = requests.flatMap((request) => {
    const name = keys.map((key) => nameIn(request, key)).find(Boolean);
    if (name === undefined) return [request];
    // A range depends on what kind of parameter it is.
    const axis = resolveAxis(written.set ? written : { ...written, key: `${request.scheme.id}.${name}` });
    return axis.values.map((_, at) => {
      const changes = Object.entries(changesAt(axis, at))
        .map(([key, to]) => [nameIn(request, key), to])
        .filter(([own]) => own !== undefined);
      return { ...request, chosen: { ...request.chosen, ...(Object.fromEntries(changes) as Settings) } };
    });
  });
  return within(all);
}

function within(requests: SubjectRequest[]): SubjectRequest[] {
  if (requests.length <= MOST_SUBJECTS) return requests;
  throw new KeyError([], `that makes ${requests.length} settings to time, and the limit is ${MOST_SUBJECTS}`);
}

/** By default, every scheme that does not take too long. */
export function subjectsOf(
  entries: Entry[] = SCHEMES.filter(({ isSlow }) => !isSlow).map(({ id }) => id),
  axes: z.output<typeof axisSchema>[] = [],
): BenchSubject[] {
  const requests = under(['schemes'], () =>
    within(
      entries.map((entry) => {
        const { id, label, ...chosen } = typeof entry === 'string' ? { id: entry, label: undefined } : entry;
        return { scheme: schemeById(id), label, chosen: chosen as Settings };
      }),
    ),
  );
  return under(['vary'], () => axes.reduce(varied, requests)).map((request) =>
    under([request.scheme.id], () => subjectOf(request)),
  );
}
