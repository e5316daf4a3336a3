/* Probable primes. None of this takes constant time. */
#ifndef SG_PRIME_H
#define SG_PRIME_H

#include "bignum/words.h"
#include "hash/stream.h"

/* Euler's criterion, base^((n-1)/2) = +-1, on two odd numbers with their top bits set. Every prime passes.
 * For n = 3 mod 4 it is a round of Miller-Rabin. */
void sg_euler_test_var(bool passed[2], const uint32_t *n0, const uint32_t *n1, const uint32_t *base0,
                       const uint32_t *base1, size_t words);

/* A prime with its top two bits set, p = 3 mod 4 and p != 1 mod e. It depends on the stream alone. */
void sg_find_prime_var(uint32_t *p, sg_stream *stream, uint32_t e, size_t words);

#endif
