// The costs of a user's own scheme. They are parameters, so they hold on every device and can be swept.
import type { z } from 'zod';
import { quantity } from '../../base/parameter.ts';
import type { Context, Protocol } from '../protocol.ts';
import type { Signer } from '../schemes/common/stateless.ts';
import { poolParams, tokenProtocol } from '../schemes/common/token-pool.ts';
import { operation, type Work } from '../work.ts';

export const LONGEST_US = 60_000_000;
export const MOST_BYTES = 60_000;

const time = (title: string, us: number, description: string) =>
  quantity({ title, unit: 'µs', min: 0, max: LONGEST_US, default: us, description });

export const costParams = (usual: { signUs: number; verifyUs: number; tokenUs: number }) => ({
  signUs: time('Signing time', usual.signUs, 'For one message, apart from its token.'),
  verifyUs: time('Verifying time', usual.verifyUs, 'For one signature, or one signer of a path.'),
  tokenUs: time(
    'Token time',
    usual.tokenUs,
    'The part of signing that can be done ahead. With 0 there is no pool.',
  ),
  ...poolParams(0, 'Tokens made ahead. With 0, each is made as its message is signed.'),
});
export type Costs = z.output<z.ZodObject<ReturnType<typeof costParams>>>;

const given = (op: `own.${string}`, givenUs: number): Work => ({ ...operation(op, {}, []), givenUs });

/** The work of signing and verifying when there is no pool of tokens. */
export const givenWork = ({ signUs, verifyUs, tokenUs }: Costs) => ({
  signWork: given('own.sign', signUs + tokenUs),
  verifyWork: given('own.verify', verifyUs),
});

export function givenProtocol(signer: Signer, costs: Costs, context: Context): Protocol {
  const online = given('own.sign', costs.signUs);
  const pooled = { ...signer, tokenWork: given('own.token', costs.tokenUs), onlineWork: () => online };
  return tokenProtocol(pooled, costs.tokenUs === 0 ? { ...costs, poolTokens: 0 } : costs, context);
}
