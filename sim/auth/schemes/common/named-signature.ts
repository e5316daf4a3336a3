// A signature that another scheme names in a parameter, as the `base` that signs its roots or as half of a hybrid.
import type { z } from 'zod';
import type { Core } from '../../../../wasm/index.ts';
import type { Bytes } from '../../../base/bytes.ts';
import { InputError } from '../../../base/input-error.ts';
import { memoize } from '../../../base/memoize.ts';
import { openChoice } from '../../../base/parameter.ts';
import { hint, validate } from '../../../base/validate.ts';
import type { Keyring } from '../../keys/keyring.ts';
import { SAMPLE_STREAM } from '../../layer/sample-stream.ts';
import type { VerifyStatus } from '../../protocol.ts';
import { schemes } from '../../scheme-list.ts';
import type { ConfiguredScheme, Scheme } from '../../scheme.ts';
import type { Traits } from '../../traits.ts';
import { oneHopSigner } from './stacked-path.ts';
import type { Signer } from './stateless.ts';

/** A scheme's id names it at its default parameters. These are the names of other parameter sets. */
const VARIANTS = new Map<string, [id: string, set: object]>([
  ['rsa-3072', ['rsa', { modulusBits: 3072 }]],
  ['rsa-4096', ['rsa', { modulusBits: 4096 }]],
  ['ml-dsa-65', ['ml-dsa', { level: 65 }]],
  ['ml-dsa-87', ['ml-dsa', { level: 87 }]],
  ['falcon-1024', ['falcon', { degree: 1024 }]],
  ['slh-dsa-128s', ['slh-dsa', { set: 'SHA2-128s' }]],
]);

/** A scheme that can sign along a path needs no announcement, clock or earlier message to verify a signature. */
const standsAlone = (scheme: Scheme) => scheme.capabilities.signature && scheme.path !== undefined;

const names = () => [...new Set([...schemes.filter(standsAlone).map(({ id }) => id), ...VARIANTS.keys()])];

function whyNot(name: string): string {
  const scheme = schemes.find(({ id }) => id === name);
  if (!scheme) return `unknown signature ${JSON.stringify(name.slice(0, 60))}; ${hint(name, names().sort())}`;
  const reason = scheme.capabilities.signature
    ? `a signature of ${name} cannot be verified apart from its stream`
    : `${name} is not a signature`;
  return `${reason}; choose from ${names().sort().join(', ')}`;
}

export const signatureParam = (title: string, usual: string, description: string) =>
  openChoice(() => names().sort(), whyNot, { title, default: usual, description });

export interface NamedSignature extends ConfiguredScheme {
  traits: Traits;
  signer(keys: Keyring): Signer;
  /** The public key as the scheme's own transcripts write it. */
  publicKey(keys: Keyring): unknown;
  verifier(publicKey: unknown, core: Core): (message: Bytes, signature: Bytes) => VerifyStatus;
}

function signatureOf(scheme: Scheme, set: object): NamedSignature {
  const params = scheme.params.parse({
    ...('poolTokens' in scheme.params.shape && { poolTokens: 0 }),
    ...set,
  });
  // Different plug-ins may give their keys the same name.
  const keysIn = (keys: Keyring) => (scheme.own ? keys.within(scheme.id) : keys);
  function transcript() {
    if (!scheme.transcript) throw new InputError(`${scheme.id} has no transcripts`);
    return scheme.transcript;
  }
  return {
    scheme,
    params,
    traits: scheme.traits(params, SAMPLE_STREAM),
    signer: (keys) => oneHopSigner(scheme.path!(params, keysIn(keys)), keysIn(keys)),
    publicKey: (keys) => transcript().write(params, () => keysIn(keys), 1).publicKey,
    verifier(publicKey, core) {
      const format = transcript();
      const verify = format.verifier(params, validate<z.ZodType>(format.publicKey, publicKey), core);
      // In a transcript, a message is a text or, for the RSA aggregates, a route.
      return (text, signature) => verify({ text, hops: [{ signer: 0, text }] }, signature);
    },
  };
}

const knownFor = memoize<Scheme, Map<string, NamedSignature>>(() => new Map());

/** `name` must be a value of a `signatureParam`. */
export function signatureNamed(name: string): NamedSignature {
  const [id, set] = schemes.some((one) => one.id === name) ? [name, {}] : VARIANTS.get(name)!;
  const scheme = schemes.find((one) => one.id === id)!;
  const known = knownFor(scheme);
  return known.get(name) ?? known.set(name, signatureOf(scheme, set)).get(name)!;
}

/** What a scheme takes over from the signatures that it names. `usual` has the keys that name them, with their defaults. */
export function builtOn(usual: Record<string, string>) {
  const parts = (params: object = {}) =>
    Object.entries(usual).map(([key, name]) => signatureNamed((params as typeof usual)[key] ?? name));
  return {
    parts,
    load: (chosen?: object) =>
      Promise.all(parts(chosen).map(async ({ scheme, params }) => scheme.load?.(params))),
    selfTest(chosen: object): void {
      for (const { scheme, params } of parts(chosen)) scheme.selfTest?.(params);
    },
  };
}
