import { count } from '../../../base/parameter.ts';
import type { Ns } from '../../../engine/time.ts';
import type { Message, Sender, SenderIo, Context, Protocol } from '../../protocol.ts';
import { bySize, times, type Work } from '../../work.ts';
import { statelessProtocol, type Signer } from './stateless.ts';

export const poolParams = (fewest: number, description: string) => ({
  poolTokens: count({
    title: 'Pool size',
    unit: 'tokens',
    min: fewest,
    max: 100_000,
    default: 256,
    description,
  }),
  refillTokens: count({
    title: 'Refill batch',
    unit: 'tokens',
    min: 1,
    max: 8192,
    default: 1,
    description: 'Tokens made at a time. A refill starts as soon as the pool has room for it.',
  }),
});

export interface PoolParams {
  poolTokens: number;
  refillTokens: number;
}

interface PoolDesign<Header> extends PoolParams {
  queueLimit: number;
  tokenWork: Work;
  signWork: (messageBytes: number) => Work;
  /** The header of a message that is signed now with the pool's `token`-th token. */
  header: (token: number, now: Ns) => Header;
  /** Returns the time at which a token that is made now expires, if tokens expire. */
  expiry?: (now: Ns) => Ns;
}

interface Pool {
  level: number;
  taken: number;
  /** Tokens that were unused when their epoch ended. */
  voided: number;
  expiresAt: Ns;
  refilling: boolean;
  waiting: Message[];
}

/** A finished batch of tokens. A batch of none is a timer that marks the end of an epoch. */
interface Batch {
  tokens: number;
  expiresAt: Ns;
}

/** A sender that uses one token per message and refills offline. Messages wait while the pool is empty. */
export function pooledSender<Header>(design: PoolDesign<Header>): Sender<Pool, Header, never, Batch> {
  type PoolIo = SenderIo<Header, never, Batch>;
  const { poolTokens, queueLimit, signWork, header, expiry } = design;
  const batchTokens = Math.min(design.refillTokens, poolTokens);
  const refillWork = bySize((tokens) => times(tokens, design.tokenWork));

  function beginEpoch(io: PoolIo): Ns {
    const expiresAt = expiry?.(io.now) ?? Infinity;
    if (expiresAt < Infinity) io.timer(expiresAt, { tokens: 0, expiresAt });
    return expiresAt;
  }

  function hasToken(pool: Pool, io: PoolIo): boolean {
    if (io.now >= pool.expiresAt) {
      pool.voided += pool.level;
      pool.level = 0;
      pool.expiresAt = beginEpoch(io);
    }
    return pool.level > 0;
  }

  function serve(pool: Pool, io: PoolIo): void {
    while (hasToken(pool, io) && pool.waiting.length > 0) {
      const message = pool.waiting.shift()!;
      pool.level--;
      io.send(message, header(pool.taken++, io.now), signWork(message.payload.length));
    }
    if (pool.refilling || pool.level + batchTokens > poolTokens) return;
    pool.refilling = true;
    io.offline(refillWork(batchTokens), { tokens: batchTokens, expiresAt: pool.expiresAt });
  }

  return {
    start: (io) => ({
      level: poolTokens,
      taken: 0,
      voided: 0,
      expiresAt: beginEpoch(io),
      refilling: false,
      waiting: [],
    }),
    message(pool, message, io) {
      if (!hasToken(pool, io)) io.report('reserve-dry');
      if (pool.waiting.length < queueLimit) pool.waiting.push(message);
      else io.drop(message, 'reserve-dry');
      serve(pool, io);
    },
    task(pool, { tokens, expiresAt }, io) {
      if (tokens > 0) pool.refilling = false;
      if (expiresAt === pool.expiresAt) pool.level += tokens;
      serve(pool, io);
    },
    reserve: ({ level, taken, voided }) => ({
      capacity: poolTokens,
      left: level,
      spent: taken + voided,
      refill: { units: batchTokens, work: refillWork(batchTokens) },
    }),
  };
}

/** A signer that does most of its work in a token. The serial number selects it, and `signWork` includes it. */
export interface TokenSigner extends Signer {
  tokenWork: Work;
  onlineWork: (messageBytes: number) => Work;
}

/** If the pool's size is 0, each token is made as its message is signed. */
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
