// Checks what a plug-in exports against `PluginDefinition`, and builds the schema of its parameters.
import { z } from 'zod';
import { KeyError, under } from '../../base/input-error.ts';
import { choice, quantity } from '../../base/parameter.ts';
import { plainText } from '../../base/plain-text.ts';
import { formatVersion, validate } from '../../base/validate.ts';
import { certificateParams } from '../certificates/params.ts';
import { costParams, LONGEST_US } from './given-costs.ts';

export type Code = (...args: unknown[]) => unknown;

export const code = z.custom<Code>((value) => typeof value === 'function', {
  error: ({ input }) => (input === undefined ? 'is missing' : 'must be a function'),
});
const time = z.number().min(0).max(LONGEST_US).optional();
const text = (most: number) => z.string().trim().min(1).max(most).overwrite(plainText);

/** A number, or a function from the parameters to a number. The value is checked when it is used. */
const figure = z.custom<number | Code>((value) => value !== undefined, 'is missing');

const words = { title: text(40).optional(), unit: text(20).optional(), description: text(300).optional() };
const option = z.union([z.number(), z.string().regex(/^[\w.-]{1,32}$/)]);

const choiceSchema = z
  .strictObject({ default: option, values: z.array(option).min(1).max(100), ...words })
  .refine(({ values, default: usual }) => values.includes(usual), 'its default is not among its values');

const rangeSchema = z
  .strictObject({
    default: z.number(),
    min: z.number(),
    max: z.number(),
    whole: z.boolean().optional(),
    ...words,
  })
  .refine(({ min, max, default: usual }) => min <= usual && usual <= max, 'its default is outside min to max')
  .refine(({ whole, default: usual }) => !whole || Number.isInteger(usual), 'its default is not whole');

const definitionSchema = z.strictObject({
  version: formatVersion,
  id: z.string().regex(/^[a-z][a-z0-9-]{0,31}$/, 'must be up to 32 small letters, digits and hyphens'),
  name: text(30).optional(),
  summary: z.string().max(200).overwrite(plainText).default('A scheme from a plug-in.'),
  parameters: z.record(z.string().regex(/^[a-z]\w{0,31}$/i), z.unknown()).default({}),
  signatureBytes: figure,
  publicKeyBytes: figure,
  secretKeyBytes: figure.optional(),
  securityBits: figure,
  postQuantum: z.boolean().optional(),
  broken: text(300).optional(),
  capabilities: z
    .strictObject({
      proves: z.literal(['group', 'sender']).optional(),
      signature: z.boolean().optional(),
      disclosesKeys: z.boolean().optional(),
      reserve: text(20).optional(),
    })
    .optional(),
  signUs: time,
  verifyUs: time,
  tokenUs: time,
  generate: code.optional(),
  sign: code.optional(),
  verify: code.optional(),
  open: code.optional(),
  path: code.optional(),
});
export type Definition = z.output<typeof definitionSchema>;

export function readDefinition(exported: unknown): Definition {
  const definition = validate(definitionSchema, exported);
  const has = (key: keyof Definition) => definition[key] !== undefined;
  const need = (keys: (keyof Definition)[]) => {
    const missing = keys.find((key) => !has(key));
    if (missing) throw new KeyError([missing], 'is missing');
  };
  const time = (['signUs', 'verifyUs', 'tokenUs'] as const).find(has);
  if (time && has('open'))
    throw new KeyError([time], 'a plug-in with open reports its work, so leave this out');
  if (time) need(['signUs', 'verifyUs']);
  if (!has('open') || has('generate') || has('sign') || has('verify')) need(['generate', 'sign', 'verify']);
  return definition;
}

/** Whether its protocol rests on a base signature that the user chooses. */
export const restsOnBase = ({ open, parameters }: Definition): boolean =>
  open !== undefined && parameters.base instanceof z.ZodType;

const LANE_KEYS = ['id', 'label', 'device', 'devices', ...Object.keys(certificateParams)];

function parameterOf(key: string, declared: unknown): z.ZodType {
  if (declared instanceof z.ZodType) return declared;
  const usual = { title: key, description: 'A parameter of the plug-in.' };
  if (!(declared instanceof Object && 'values' in declared))
    return quantity({ ...usual, ...validate(rangeSchema, declared) });
  const { values, ...rest } = validate(choiceSchema, declared);
  return choice(values, { ...usual, ...rest });
}

/** The plug-in's own parameters, and its times if it gives them. */
export function paramsOf({ parameters, signUs, verifyUs = 0, tokenUs = 0 }: Definition): z.ZodObject {
  const costs = signUs === undefined ? {} : costParams({ signUs, verifyUs, tokenUs });
  const own = Object.entries(parameters).map(([key, declared]) =>
    under(['parameters', key], () => {
      if (key in costs || LANE_KEYS.includes(key))
        throw new KeyError([], 'every scheme has this; choose another name');
      return [key, parameterOf(key, declared)] as const;
    }),
  );
  return z.strictObject({ ...Object.fromEntries(own), ...costs });
}
