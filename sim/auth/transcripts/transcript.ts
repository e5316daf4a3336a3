// Writes and verifies transcripts, for the `sign` and `verify` commands.
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import type { Core } from '../../../wasm/index.ts';
import { KeyError, under } from '../../base/input-error.ts';
import { count } from '../../base/parameter.ts';
import { seedParam } from '../../engine/seed.ts';
import { formatVersion, validate } from '../../base/validate.ts';
import { sameBytes } from '../../base/bytes.ts';
import { Keyring } from '../keys/keyring.ts';
import { schemeById, SCHEMES } from '../registry.ts';
import type { Scheme } from '../scheme.ts';
import { hex } from './transcript-format.ts';

export interface Transcript {
  version: 1;
  scheme: string;
  params: object;
  publicKey: unknown;
  items: { message: unknown; signature: string }[];
}

export interface Verification {
  verdicts: ('accept' | 'reject')[];
  /** For each item `ok`, or the name of the check that failed. */
  checks: string[];
  /** The items, counted from 0, whose verdict is not the one that they `expect` (by default, `accept`). */
  unexpected: number[];
  /** With a `testOnlyPrivateKey`, this lists the accepted items that signing again does and does not reproduce. */
  signedAgain?: { same: number[]; different: number[] };
}

const requestSchema = z.strictObject({
  scheme: z.string(),
  count: count({ title: 'Messages', min: 1, max: 1000, default: 3, description: 'How many to sign.' }),
  seed: seedParam,
  /** The scheme's parameters. */
  set: z.record(z.string(), z.unknown()).default({}),
});
export type SignRequest = z.input<typeof requestSchema>;

function formatOf({ id, transcript }: Scheme) {
  if (transcript) return transcript;
  throw new KeyError(
    ['scheme'],
    `${id} has no transcripts, because its plug-in has no generate, sign and verify`,
  );
}

export function writeTranscript(core: Core, request: SignRequest): Transcript {
  const { scheme: id, count: messages, seed, set } = validate(requestSchema, request);
  const scheme = under(['scheme'], () => schemeById(id));
  const keysOf = (signer: number) => new Keyring(core, seed, id, `signer ${signer}`);
  const { params, publicKey, items } = formatOf(scheme).write(validate(scheme.params, set), keysOf, messages);
  return {
    version: 1,
    scheme: id,
    params,
    publicKey,
    items: items.map(({ message, signature }) => ({ message, signature: bytesToHex(signature) })),
  };
}

const headSchema = z.looseObject({ version: formatVersion, scheme: z.string() });

/** Fetches the back end of the scheme that a request or a transcript names. A wrong name is reported later. */
export async function loadNamedScheme(input: unknown): Promise<void> {
  const named = z.looseObject({ scheme: z.string() }).safeParse(input).data;
  const scheme = SCHEMES.find(({ id }) => id === named?.scheme);
  await scheme?.load?.(scheme.params.safeParse(named!.set ?? named!.params).data);
}

export function verifyTranscript(core: Core, input: unknown): Verification {
  const head = validate(headSchema, input);
  const scheme = under(['scheme'], () => schemeById(head.scheme));
  const format = formatOf(scheme);
  const item = z.strictObject({
    message: format.message,
    signature: hex,
    expect: z.enum(['accept', 'reject']).default('accept'),
    note: z.string().optional(),
  });
  const { params, publicKey, testOnlyPrivateKey, items } = validate(
    z.strictObject({
      ...headSchema.shape,
      params: scheme.params.prefault({}),
      publicKey: format.publicKey,
      testOnlyPrivateKey: z.unknown().optional(),
      items: z.array(item).min(1).max(100_000),
    }),
    input,
  );

  const judge = format.verifier(params, publicKey, core);
  const checks = items.map(({ message, signature }) => judge(message, signature));
  const verdicts = checks.map((check) => (check === 'ok' ? 'accept' : 'reject'));
  const where = (holds: (i: number) => boolean) => [...items.keys()].filter(holds);
  const verification: Verification = {
    verdicts,
    checks,
    unexpected: where((i) => verdicts[i] !== items[i]!.expect),
  };

  if (testOnlyPrivateKey === undefined || !format.signer) return verification;
  const sign = format.signer(params, publicKey, testOnlyPrivateKey, core);
  const same = items.map(({ message, signature }, i) =>
    checks[i] === 'ok' ? sameBytes(sign(message, signature), signature) : undefined,
  );
  return {
    ...verification,
    signedAgain: { same: where((i) => same[i] === true), different: where((i) => same[i] === false) },
  };
}
