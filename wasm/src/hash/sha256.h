/* SHA-256 (FIPS 180-4). */
#ifndef SG_SHA256_H
#define SG_SHA256_H

#include "lanes.h"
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

/* H(prefix || item) for each of `count` consecutive items, four at a time. A null prefix is an empty one. */
void sg_hash_many(uint8_t *digests, const sg_hasher *prefix, const uint8_t *items, size_t item_bytes,
                  size_t count);
/* MGF1: the first `length` bytes of H(prefix || u32 0) || H(prefix || u32 1) || ... */
void sg_hash_expand(uint8_t *out, size_t length, const sg_hasher *prefix);

/* The compression function, on one message or on one per lane. It overwrites the block. */
void sg_compress(uint32_t state[8], uint32_t block[16]);
void sg_compress_lanes(sg_u32x4 state[8], sg_u32x4 block[16]);

#endif
