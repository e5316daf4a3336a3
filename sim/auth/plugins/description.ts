// A plug-in without its code. The page's own thread builds its lists and controls from this, and never runs the plug-in.
import { z } from 'zod';
import { choice, flag, optionalQuantity, parametersOf, quantity } from '../../base/parameter.ts';
import { plainText } from '../../base/plain-text.ts';
import { keyingOf, OWN_COLOR, type Scheme } from '../scheme.ts';

export const PLUGIN_ID = /^[a-z][a-z0-9-]{0,31}$/;

const text = z.string().max(1000).overwrite(plainText);
const option = z.union([text, z.number()]);
const described = {
  key: z.string().regex(/^[a-z]\w*$/i),
  title: text,
  description: text,
  unit: text.optional(),
};

const parameterSchema = z.union([
  z.object({ ...described, enum: z.array(option), default: option }),
  z.object({ ...described, const: option }),
  z.object({ ...described, type: z.literal('boolean'), default: z.boolean() }),
  z.object({
    ...described,
    type: z.enum(['number', 'integer']),
    minimum: z.number(),
    maximum: z.number(),
    default: z.number().optional(),
  }),
]);

export const descriptionSchema = z.object({
  id: z.string().regex(PLUGIN_ID),
  name: text,
  summary: text,
  backEnd: text.optional(),
  capabilities: z.object({
    proves: z.enum(['nothing', 'group', 'sender']),
    signature: z.boolean(),
    disclosesKeys: z.boolean().optional(),
    reserve: text.optional(),
  }),
  hasPublicKey: z.boolean(),
  signsPaths: z.boolean(),
  parameters: z.array(parameterSchema),
});

export type Description = z.output<typeof descriptionSchema>;

export const describe = (scheme: Scheme): Description =>
  descriptionSchema.parse({
    ...scheme,
    hasPublicKey: keyingOf(scheme) === 'public',
    signsPaths: scheme.path !== undefined,
    parameters: parametersOf(scheme.params),
  });

function declarationOf(parameter: Description['parameters'][number]) {
  const { title, description, unit } = parameter;
  const about = { title, description, ...(unit && { unit }) };
  if ('enum' in parameter) return choice(parameter.enum, { ...about, default: parameter.default });
  if ('const' in parameter) return choice([parameter.const], { ...about, default: parameter.const });
  if (parameter.type === 'boolean') return flag({ ...about, default: parameter.default });
  const { minimum: min, maximum: max, default: usual, type } = parameter;
  const range = { ...about, min, max, whole: type === 'integer' };
  return usual === undefined ? optionalQuantity(range) : quantity({ ...range, default: usual });
}

/** A scheme that can be listed and given parameters. Anything that would need the plug-in's code throws. */
export function describedScheme({ parameters, hasPublicKey, signsPaths, ...facts }: Description): Scheme {
  const needsCode = (): never => {
    throw new Error(`the code of the plug-in ${facts.id} is not in this thread`);
  };
  return {
    ...facts,
    color: OWN_COLOR,
    own: 'plug-in',
    params: z.strictObject(Object.fromEntries(parameters.map((one) => [one.key, declarationOf(one)]))),
    priced: {},
    detail: needsCode,
    traits: needsCode,
    anatomy: needsCode,
    open: needsCode,
    ...(hasPublicKey && { publicKeyBytes: needsCode }),
    ...(signsPaths && { path: needsCode }),
    get transcript() {
      return needsCode();
    },
  };
}
