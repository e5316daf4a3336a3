// The protocol of signatures that treat every message alone, but do most of their work before it is known.
import type { Context, Protocol } from '../../protocol.ts';
import { statelessProtocol, type Signer } from './stateless.ts';
import { pooledSender, type PoolParams } from './token-pool.ts';
import { bySize, type Work } from '../../work.ts';

/** A message's serial number picks its token. `signWork` includes making that. */
export interface TokenSigner extends Signer {
  tokenWork: Work;
  onlineWork: (messageBytes: number) => Work;
}

/** With an empty pool, each token is made as its message is signed. */
export function tokenProtocol(
  signer: TokenSigner,
  pool: PoolParams,
  { stream, queueLimit }: Context,
): Protocol<number, never> {
  const plain = statelessProtocol(signer, stream.maxPayloadBytes);
  if (pool.poolTokens === 0) return plain;
  const { tokenWork } = signer;
  const signWork = bySize(signer.onlineWork);
  return {
    ...plain,
    operations: { ...plain.operations, sender: [signWork(stream.maxPayloadBytes), tokenWork] },
    sender: pooledSender({ ...pool, queueLimit, tokenWork, signWork, header: (token) => token }),
  };
}
