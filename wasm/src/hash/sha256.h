/* SHA-256 (FIPS 180-4). */
#ifndef SG_SHA256_H
#define SG_SHA256_H

#include "bytes.h"
#include "sigscope.h"

#define SG_BLOCK_BYTES 64

typedef struct {
  uint32_t state[8];
  uint64_t length;
  uint8_t pending[SG_BLOCK_BYTES]; /* the last length mod 64 bytes */
} sg_hasher;

void sg_hash_init(sg_hasher *hasher);
void sg_hash_update(sg_hasher *hasher, const uint8_t *data, size_t length);
/* Absorbs the low `length` bytes of a number, big-endian. */
void sg_hash_number(sg_hasher *hasher, uint32_t value, size_t length);
/* Spends the hasher. */
void sg_hash_finish(uint8_t *digest, sg_hasher *hasher);
void sg_hash(uint8_t *digest, const uint8_t *data, size_t length);

/* The digests of `count` consecutive items, four at a time. */
void sg_hash_many(uint8_t *digests, const uint8_t *items, size_t item_bytes, size_t count);
/* MGF1: the first `length` bytes of H(prefix || u32 0) || H(prefix || u32 1) || ... */
void sg_hash_expand(uint8_t *out, size_t length, const sg_hasher *prefix);

/* What the two ways of hashing share. */

extern const uint32_t sg_initial_state[8];
/* Zeros for the last `tail` bytes of a message of `length` bytes, then its padding. Returns 1 or 2 blocks. */
size_t sg_hash_pad(uint8_t out[2 * SG_BLOCK_BYTES], size_t tail, uint64_t length);
/* The compression function, on one message or on one per lane. */
void sg_compress(uint32_t state[8], const uint32_t block[16]);
void sg_compress_lanes(sg_u32x4 state[8], const sg_u32x4 block[16]);
/* For a block that is the same in every lane, whose schedule then costs the vector unit nothing. */
void sg_compress_common(sg_u32x4 state[8], const uint32_t block[16]);

/* Between big-endian and little-endian, in each word. */
SG_INLINE sg_u32x4 sg_swap_bytes(sg_u32x4 words) {
  sg_u8x16 x = (sg_u8x16)words;
  return (sg_u32x4)__builtin_shufflevector(x, x, 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
}

/* The same for a multiple of 16 bytes, which may stay in place. */
SG_INLINE void sg_copy_swapped(void *out, const void *in, size_t length) {
  for (size_t i = 0; i < length; i += 16) {
    sg_u32x4 words;
    memcpy(&words, (const uint8_t *)in + i, 16);
    words = sg_swap_bytes(words);
    memcpy((uint8_t *)out + i, &words, 16);
  }
}

#endif
