/* Four messages of one length at a time, one per lane. */
#include "boundary.h"
#include "bytes.h"
#include "hash/sha256.h"

#define LANES 4

SG_INLINE sg_u32x4 swap_bytes(sg_u32x4 words) {
  sg_u8x16 x = (sg_u8x16)words;
  return (sg_u32x4)__builtin_shufflevector(x, x, 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
}

/* Turns four words of each message, as they lie in memory, into one word of all four messages; and back. */
SG_INLINE void transpose(sg_u32x4 out[LANES], const sg_u32x4 in[LANES]) {
  sg_u32x4 a = __builtin_shufflevector(in[0], in[1], 0, 4, 1, 5);
  sg_u32x4 b = __builtin_shufflevector(in[2], in[3], 0, 4, 1, 5);
  sg_u32x4 c = __builtin_shufflevector(in[0], in[1], 2, 6, 3, 7);
  sg_u32x4 d = __builtin_shufflevector(in[2], in[3], 2, 6, 3, 7);
  out[0] = swap_bytes(__builtin_shufflevector(a, b, 0, 1, 4, 5));
  out[1] = swap_bytes(__builtin_shufflevector(a, b, 2, 3, 6, 7));
  out[2] = swap_bytes(__builtin_shufflevector(c, d, 0, 1, 4, 5));
  out[3] = swap_bytes(__builtin_shufflevector(c, d, 2, 3, 6, 7));
}

static void absorb(sg_u32x4 state[8], uint8_t blocks[LANES][SG_BLOCK_BYTES]) {
  sg_u32x4 words[16], quarter[LANES];
  for (size_t i = 0; i < 16; i += 4) {
    for (size_t lane = 0; lane < LANES; lane++) memcpy(&quarter[lane], blocks[lane] + 4 * i, 16);
    transpose(words + i, quarter);
  }
  sg_compress_lanes(state, words);
}

static void write_digests(uint8_t *digests, const sg_u32x4 state[8], size_t count) {
  sg_u32x4 half[LANES];
  for (size_t i = 0; i < 8; i += 4) {
    transpose(half, state + i);
    for (size_t lane = 0; lane < count; lane++)
      memcpy(digests + lane * SG_DIGEST_BYTES + 4 * i, &half[lane], 16);
  }
}

/* Hashes 1 to 4 items. Positions count from the start of the prefix's unfinished block: the items lie in
 * [begin, end), and all else is the same in every lane. */
static void hash_group(uint8_t *digests, const sg_hasher *prefix, const uint8_t *items, size_t item_bytes,
                       size_t count) {
  const size_t begin = prefix->length % SG_BLOCK_BYTES, end = begin + item_bytes;
  const size_t last = (end + 8) / SG_BLOCK_BYTES * SG_BLOCK_BYTES;
  const uint64_t bits = 8 * (prefix->length + item_bytes);
  sg_u32x4 state[8];
  for (size_t i = 0; i < 8; i++) state[i] = (sg_u32x4){0} + prefix->state[i];

  for (size_t at = 0; at <= last; at += SG_BLOCK_BYTES) {
    uint8_t common[SG_BLOCK_BYTES] = {0}, blocks[LANES][SG_BLOCK_BYTES];
    if (at == 0) sg_copy(common, prefix->pending, begin);
    if (end >= at && end - at < SG_BLOCK_BYTES) common[end - at] = 0x80;
    if (at == last) {
      sg_write_u32(common + SG_BLOCK_BYTES - 8, (uint32_t)(bits >> 32));
      sg_write_u32(common + SG_BLOCK_BYTES - 4, (uint32_t)bits);
    }
    size_t from = at > begin ? at : begin, to = at + SG_BLOCK_BYTES < end ? at + SG_BLOCK_BYTES : end;
    for (size_t lane = 0; lane < LANES; lane++) {
      memcpy(blocks[lane], common, SG_BLOCK_BYTES);
      if (lane < count && from < to)
        sg_copy(blocks[lane] + (from - at), items + lane * item_bytes + (from - begin), to - from);
    }
    absorb(state, blocks);
  }
  write_digests(digests, state, count);
}

void sg_hash_many(uint8_t *digests, const sg_hasher *prefix, const uint8_t *items, size_t item_bytes,
                  size_t count) {
  sg_hasher start;
  if (prefix)
    start = *prefix;
  else
    sg_hash_init(&start);
  size_t i = 0;
  while (count - i > 1) {
    size_t group = count - i < LANES ? count - i : LANES;
    hash_group(digests + i * SG_DIGEST_BYTES, &start, items + i * item_bytes, item_bytes, group);
    i += group;
  }
  /* Four lanes cost about as much as two single messages, so a lone item goes by itself. */
  if (i < count) {
    sg_hash_update(&start, items + i * item_bytes, item_bytes);
    sg_hash_finish(digests + i * SG_DIGEST_BYTES, &start);
  }
}

void sg_hash_expand(uint8_t *out, size_t length, const sg_hasher *prefix) {
  uint8_t counters[LANES * 4], digests[LANES * SG_DIGEST_BYTES];
  for (size_t done = 0; done < length; done += sizeof digests) {
    size_t wanted = length - done < sizeof digests ? length - done : sizeof digests;
    for (size_t lane = 0; lane < LANES; lane++)
      sg_write_u32(counters + 4 * lane, (uint32_t)(done / SG_DIGEST_BYTES + lane));
    sg_hash_many(digests, prefix, counters, 4, (wanted + SG_DIGEST_BYTES - 1) / SG_DIGEST_BYTES);
    sg_copy(out + done, digests, wanted);
  }
}

sg_error sg_sha256_batch(sg_buffer digests, sg_bytes data, size_t item_bytes) {
  SG_REQUIRE(item_bytes > 0 && data.length % item_bytes == 0,
             "the data must be a whole number of non-empty items");
  SG_TRY(sg_require_output(digests, data.length / item_bytes, SG_DIGEST_BYTES));
  sg_hash_many(digests.data, NULL, data.data, item_bytes, data.length / item_bytes);
  return NULL;
}
