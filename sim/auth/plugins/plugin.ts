// Turns a user's JavaScript module into a `Scheme`. docs/guides/adding-a-scheme.md defines the module's format.
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { InputError, KeyError } from '../../base/input-error.ts';
import { messageOf } from '../../base/message-of.ts';
import { quantity } from '../../base/parameter.ts';
import { plainText } from '../../base/plain-text.ts';
import { formatVersion, validate } from '../../base/validate.ts';
import type { Bytes } from '../../base/bytes.ts';
import { costParams, givenProtocol, givenWork, LONGEST_US, MOST_BYTES, type Costs } from './given-costs.ts';
import { keyPairScheme, pairSigner, type Algorithm } from '../schemes/common/key-pair.ts';
import { defineScheme, OWN_COLOR, type Scheme } from '../scheme.ts';

type Code = (...args: unknown[]) => unknown;

/** Runs a plug-in's code. It may stop the code, with an error whose message starts with `name`. */
type Guarded = <T>(name: string, call: () => T) => T;

const code = z.custom<Code>((value) => typeof value === 'function', {
  error: ({ input }) => (input === undefined ? 'is missing' : 'must be a function'),
});
const time = z.number().min(0).max(LONGEST_US);
const byteCount = z.int().min(1).max(MOST_BYTES);
const bitCount = z.number().min(0).max(512);

/** A number, or a function from the parameters to a number. The value is checked when it is used. */
const figure = z.custom<number | Code>((value) => value !== undefined, 'is missing');

const ownParameter = z
  .strictObject({ default: z.number(), min: z.number(), max: z.number(), whole: z.boolean().optional() })
  .refine(({ min, max, default: usual }) => min <= usual && usual <= max, 'its default is outside min to max')
  .refine(({ whole, default: usual }) => !whole || Number.isInteger(usual), 'its default is not whole');

const prototypeSchema = z.strictObject({
  version: formatVersion,
  id: z.string().regex(/^[a-z][a-z0-9-]{0,31}$/, 'must be up to 32 small letters, digits and hyphens'),
  name: z.string().trim().min(1).max(30).overwrite(plainText).optional(),
  summary: z.string().max(200).overwrite(plainText).default('A scheme from a plug-in.'),
  parameters: z.record(z.string().regex(/^[a-z]\w{0,31}$/i), ownParameter).default({}),
  signatureBytes: figure,
  publicKeyBytes: figure,
  securityBits: figure,
  postQuantum: z.boolean().optional(),
  signUs: time,
  verifyUs: time,
  tokenUs: time.default(0),
  generate: code,
  sign: code,
  verify: code,
});
type Prototype = z.output<typeof prototypeSchema>;

const LANE_KEYS = ['id', 'label', 'device', 'devices'];

function algorithmOf(
  prototype: Prototype,
  chosen: Costs & Record<string, number>,
  guarded: Guarded,
): Algorithm<unknown> {
  const own = Object.fromEntries(Object.keys(prototype.parameters).map((key) => [key, chosen[key]]));
  const nameOf = (key: keyof Prototype) => `the plug-in ${prototype.id}: ${key}`;
  const fault = (key: keyof Prototype, what: string) => new InputError(`${nameOf(key)} ${what}`);
  const call = (key: keyof Prototype, ...args: unknown[]): unknown => {
    const member = prototype[key];
    if (typeof member !== 'function') return member;
    const result = guarded(nameOf(key), () => {
      try {
        return member(...args, own);
      } catch (error) {
        throw fault(key, `threw: ${messageOf(error)}`);
      }
    });
    if (!(result instanceof Promise)) return result;
    result.catch(() => undefined);
    throw fault(key, 'returned a promise; it must be synchronous');
  };
  const figureOf = (key: keyof Prototype, schema: z.ZodNumber) => {
    const value = call(key);
    if (schema.safeParse(value).success) return value as number;
    throw fault(
      key,
      `is ${String(value)}; it must be a number from ${schema.minValue!} to ${schema.maxValue!}`,
    );
  };
  const signature = figureOf('signatureBytes', byteCount);
  const publicKey = figureOf('publicKeyBytes', byteCount);
  const bytesFrom = (key: keyof Prototype, what: string, value: unknown, length: number): Bytes => {
    if (!(value instanceof Uint8Array)) throw fault(key, `must give its ${what} as a Uint8Array`);
    if (value.length !== length)
      throw fault(key, `gave a ${what} of ${value.length} bytes, not the declared ${length}`);
    return new Uint8Array(value);
  };
  // The plug-in gets copies of the bytes, so that it cannot change those of the run.
  return {
    name: JSON.stringify(own),
    securityBits: figureOf('securityBits', bitCount),
    postQuantum: prototype.postQuantum,
    bytes: { signature, publicKey, secretKey: null },
    generate(seed) {
      const pair = (call('generate', seed) ?? {}) as Record<string, unknown>;
      return {
        secretKey: pair.secretKey,
        publicKey: bytesFrom('generate', 'publicKey', pair.publicKey, publicKey),
      };
    },
    sign: (secretKey, message, fresh) =>
      bytesFrom('sign', 'signature', call('sign', secretKey, message.slice(), fresh), signature),
    verify(...args) {
      const verdict = call('verify', ...args.map((bytes) => bytes.slice()));
      if (typeof verdict !== 'boolean') throw fault('verify', 'must return true or false');
      return verdict;
    },
    ...givenWork(chosen),
  };
}

interface SelfTestResult {
  acceptsGenuine: boolean;
  acceptsAltered: boolean;
}

/** Signs one message with a test key. Verifies it unchanged, and with its first or last byte altered. */
function runSelfTest(algorithm: Algorithm<unknown>): SelfTestResult {
  const message = utf8ToBytes('Sigscope asks each plug-in to sign this message, and then to verify it.');
  const { publicKey, secretKey } = algorithm.generate(sha256(utf8ToBytes('trial key')));
  const signature = algorithm.sign(secretKey, message, { serial: 0, random: sha256(message) });
  const accepts = (bytes: Bytes) => algorithm.verify(publicKey, bytes, signature);
  const alteredAt = (at: number) => message.map((byte, i) => (i === at ? byte ^ 1 : byte));
  return {
    acceptsGenuine: accepts(message),
    acceptsAltered: [0, message.length - 1].map(alteredAt).some(accepts),
  };
}

/** `exported` is the module's default export. */
export function pluginScheme(exported: unknown, guarded: Guarded = (_, call) => call()): Scheme {
  const prototype = guarded('a getter of the default export', () => validate(prototypeSchema, exported));
  const { id, name = id, summary, parameters } = prototype;
  const costs = costParams(prototype);
  const taken = Object.keys(parameters).find((key) => key in costs || LANE_KEYS.includes(key));
  if (taken !== undefined)
    throw new KeyError(['parameters', taken], 'every scheme has this; choose another name');
  const own = Object.entries(parameters).map(([key, range]) => [
    key,
    quantity({ ...range, title: key, description: 'A parameter of the plug-in.' }),
  ]);
  const params = z.strictObject({ ...(Object.fromEntries(own) as object), ...costs });
  const algorithmAt = (chosen: Costs) => algorithmOf(prototype, chosen, guarded);
  const selfTests = new Map<string, SelfTestResult>();
  function selfTestAt(chosen: Costs): SelfTestResult {
    const algorithm = algorithmAt(chosen);
    if (!selfTests.has(algorithm.name)) selfTests.set(algorithm.name, runSelfTest(algorithm));
    return selfTests.get(algorithm.name)!;
  }
  const behaviour = keyPairScheme(params, algorithmAt);
  return defineScheme({
    id,
    name,
    summary,
    color: OWN_COLOR,
    own: 'plug-in',
    priced: {},
    detail: (chosen) => `${algorithmAt(chosen).bytes.signature} bytes`,
    backEnd: 'JavaScript (plug-in)',
    anatomy: (_, bytes) => ({
      explanation: summary,
      parts: [{ name: 'signature', bytes, meaning: summary }],
    }),
    ...behaviour,
    capabilities: { proves: 'sender', signature: true, reserve: 'tokens' },
    traits: (chosen, stream) => ({
      ...behaviour.traits(chosen, stream),
      ...(selfTestAt(chosen).acceptsAltered && { broken: 'Its verify function accepts an altered message.' }),
    }),
    selfTest(chosen) {
      if (!selfTestAt(chosen).acceptsGenuine)
        throw new InputError(`the plug-in ${id}: verify refuses a genuine signature; try "sigscope check"`);
    },
    open: (chosen, context) => givenProtocol(pairSigner(algorithmAt(chosen), context.keys), chosen, context),
  });
}
