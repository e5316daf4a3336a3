/* One message at a time. */
#include "hash/sha256.h"
#include "boundary.h"
#include "bytes.h"

/* The first 32 bits of the fractions of the square roots of the first 8 primes. */
const uint32_t sg_initial_state[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                      0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};

static void absorb(sg_hasher *hasher, const uint8_t *block) {
  uint32_t words[16];
  sg_copy_swapped(words, block, SG_BLOCK_BYTES);
  sg_compress(hasher->state, words);
}

void sg_hash_init(sg_hasher *hasher) {
  memcpy(hasher->state, sg_initial_state, sizeof sg_initial_state);
  hasher->length = 0;
}

void sg_hash_update(sg_hasher *hasher, const uint8_t *data, size_t length) {
  while (length > 0) {
    size_t used = hasher->length % SG_BLOCK_BYTES, room = SG_BLOCK_BYTES - used;
    size_t taken = length < room ? length : room;
    sg_copy(hasher->pending + used, data, taken);
    if (taken == room) absorb(hasher, hasher->pending);
    hasher->length += taken;
    data += taken;
    length -= taken;
  }
}

void sg_hash_number(sg_hasher *hasher, uint32_t value, size_t length) {
  uint8_t bytes[4];
  sg_write_u32(bytes, value);
  sg_hash_update(hasher, bytes + 4 - length, length);
}

size_t sg_hash_pad(uint8_t out[2 * SG_BLOCK_BYTES], size_t tail, uint64_t length) {
  const size_t blocks = (tail + 8) / SG_BLOCK_BYTES + 1;
  memset(out, 0, SG_BLOCK_BYTES);
  if (blocks == 2) memset(out + SG_BLOCK_BYTES, 0, SG_BLOCK_BYTES);
  out[tail] = 0x80;
  sg_write_u32(out + blocks * SG_BLOCK_BYTES - 8, (uint32_t)(8 * length >> 32));
  sg_write_u32(out + blocks * SG_BLOCK_BYTES - 4, (uint32_t)(8 * length));
  return blocks;
}

void sg_hash_finish(uint8_t *digest, sg_hasher *hasher) {
  uint8_t last[2 * SG_BLOCK_BYTES];
  const size_t tail = hasher->length % SG_BLOCK_BYTES, blocks = sg_hash_pad(last, tail, hasher->length);
  sg_copy(last, hasher->pending, tail);
  for (size_t i = 0; i < blocks; i++) absorb(hasher, last + i * SG_BLOCK_BYTES);
  sg_copy_swapped(digest, hasher->state, SG_DIGEST_BYTES);
}

void sg_hash(uint8_t *digest, const uint8_t *data, size_t length) {
  sg_hasher hasher;
  sg_hash_init(&hasher);
  sg_hash_update(&hasher, data, length);
  sg_hash_finish(digest, &hasher);
}

sg_error sg_sha256(sg_buffer digest, sg_bytes data) {
  SG_TRY(sg_require_output(digest, 1, SG_DIGEST_BYTES));
  sg_hash(digest.data, data.data, data.length);
  return NULL;
}

sg_error sg_sha256_chain(sg_buffer digests, sg_bytes start, size_t steps) {
  SG_REQUIRE(start.length == SG_DIGEST_BYTES, "a hash chain must start from 32 bytes");
  SG_REQUIRE(steps <= SG_MAX_CHAIN_STEPS, "a hash chain has at most 2^20 steps");
  SG_TRY(sg_require_output(digests, steps, SG_DIGEST_BYTES));
  const uint8_t *previous = start.data;
  for (size_t i = 0; i < steps; i++) {
    uint8_t *next = digests.data + i * SG_DIGEST_BYTES;
    sg_hash(next, previous, SG_DIGEST_BYTES);
    previous = next;
  }
  return NULL;
}
