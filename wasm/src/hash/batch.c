/* Four messages of one length at a time, one per lane. */
#include "boundary.h"
#include "bytes.h"
#include "hash/sha256.h"

#define LANES 4
#define BLOCK_WORDS 16

SG_INLINE sg_u32x4 splat(uint32_t word) {
  return (sg_u32x4){word, word, word, word};
}

/* Turns four words of each message, as they lie in memory, into one word of all four messages; and back. */
SG_INLINE void transpose(sg_u32x4 out[LANES], const sg_u32x4 in[LANES]) {
  sg_u32x4 a = __builtin_shufflevector(in[0], in[1], 0, 4, 1, 5);
  sg_u32x4 b = __builtin_shufflevector(in[2], in[3], 0, 4, 1, 5);
  sg_u32x4 c = __builtin_shufflevector(in[0], in[1], 2, 6, 3, 7);
  sg_u32x4 d = __builtin_shufflevector(in[2], in[3], 2, 6, 3, 7);
  out[0] = __builtin_shufflevector(a, b, 0, 1, 4, 5);
  out[1] = __builtin_shufflevector(a, b, 2, 3, 6, 7);
  out[2] = __builtin_shufflevector(c, d, 0, 1, 4, 5);
  out[3] = __builtin_shufflevector(c, d, 2, 3, 6, 7);
  for (size_t i = 0; i < LANES; i++) {
    /* Each shuffle above is one instruction, but merged with the swap it would be a dozen. */
    SG_PIN(out[i]);
    out[i] = sg_swap_bytes(out[i]);
  }
}

static void write_digests(uint8_t *digests, const sg_u32x4 state[8], size_t count) {
  sg_u32x4 half[LANES];
  for (size_t i = 0; i < 8; i += 4) {
    transpose(half, state + i);
    for (size_t lane = 0; lane < LANES; lane++)
      if (lane < count) memcpy(digests + lane * SG_DIGEST_BYTES + 4 * i, &half[lane], 16);
  }
}

/* What follows the last whole block of a message, the same in every lane. */
typedef struct {
  uint32_t word[2 * BLOCK_WORDS];
  size_t blocks;
} ending;

/* The `tail` bytes before the padding begin with `known` bytes from `start`. The others are left as zeros. */
static void pad(ending *out, const uint8_t *start, size_t known, size_t tail, uint64_t length) {
  uint8_t *bytes = (uint8_t *)out->word;
  out->blocks = sg_hash_pad(bytes, tail, length);
  sg_copy(bytes, start, known);
  sg_copy_swapped(bytes, bytes, out->blocks * SG_BLOCK_BYTES);
}

/* Reads up to 16 bytes from each item; the rest are zeros. */
SG_INLINE void gather(sg_u32x4 words[4], const uint8_t *const item[LANES], size_t at, size_t length) {
  sg_u32x4 parts[LANES];
  if (length >= 16) {
    for (size_t lane = 0; lane < LANES; lane++) memcpy(&parts[lane], item[lane] + at, 16);
  } else {
    uint8_t bytes[LANES][16] = {0};
    for (size_t lane = 0; lane < LANES; lane++) sg_copy(bytes[lane], item[lane] + at, length);
    memcpy(parts, bytes, sizeof parts);
  }
  transpose(words, parts);
}

/* Hashes 1 to 4 items. Idle lanes repeat the first. */
static void hash_group(uint8_t *digests, const uint8_t *items, size_t item_bytes, size_t count,
                       const ending *end) {
  const size_t whole = item_bytes / SG_BLOCK_BYTES;
  const uint8_t *item[LANES];
  sg_u32x4 state[8], words[BLOCK_WORDS];
  for (size_t lane = 0; lane < LANES; lane++) item[lane] = items + (lane < count ? lane * item_bytes : 0);
  for (size_t i = 0; i < 8; i++) state[i] = splat(sg_initial_state[i]);
  for (size_t block = 0, at = 0; block < whole + end->blocks; block++) {
    static const uint32_t nothing[BLOCK_WORDS];
    const uint32_t *common = block < whole ? nothing : end->word + (block - whole) * BLOCK_WORDS;
    if (at >= item_bytes) {
      sg_compress_common(state, common);
      continue;
    }
    for (size_t i = 0; i < BLOCK_WORDS; i += 4, at += 16) {
      sg_u32x4 part[4] = {0};
      if (at < item_bytes) gather(part, item, at, item_bytes - at);
      for (size_t j = 0; j < 4; j++) words[i + j] = part[j] | common[i + j];
    }
    sg_compress_lanes(state, words);
  }
  write_digests(digests, state, count);
}

void sg_hash_many(uint8_t *digests, const uint8_t *items, size_t item_bytes, size_t count) {
  /* Four lanes cost less than two single messages, but more than one. */
  if (count % LANES == 1) {
    count--;
    sg_hash(digests + count * SG_DIGEST_BYTES, items + count * item_bytes, item_bytes);
  }
  if (count == 0) return;
  ending end;
  pad(&end, NULL, 0, item_bytes % SG_BLOCK_BYTES, item_bytes);
  for (size_t i = 0; i < count; i += LANES)
    hash_group(digests + i * SG_DIGEST_BYTES, items + i * item_bytes, item_bytes, count - i, &end);
}

void sg_hash_expand(uint8_t *out, size_t length, const sg_hasher *prefix) {
  /* The counter begins at this byte of the ending, and may straddle two words. */
  const size_t at = prefix->length % SG_BLOCK_BYTES, shift = 8 * (at % 4);
  ending end;
  pad(&end, prefix->pending, at, at + 4, prefix->length + 4);
  sg_u32x4 words[2 * BLOCK_WORDS];
  for (size_t i = 0; i < end.blocks * BLOCK_WORDS; i++) words[i] = splat(end.word[i]);
  for (sg_u32x4 counter = {0, 1, 2, 3}; length > 0; counter += LANES) {
    sg_u32x4 state[8];
    uint8_t digests[LANES * SG_DIGEST_BYTES];
    words[at / 4] = end.word[at / 4] | counter >> shift;
    words[at / 4 + 1] = end.word[at / 4 + 1] | counter << 1 << (31 - shift);
    for (size_t i = 0; i < 8; i++) state[i] = splat(prefix->state[i]);
    for (size_t block = 0; block < end.blocks; block++) sg_compress_lanes(state, words + block * BLOCK_WORDS);
    write_digests(digests, state, LANES);
    const size_t wanted = length < sizeof digests ? length : sizeof digests;
    sg_copy(out, digests, wanted);
    out += wanted;
    length -= wanted;
  }
}

sg_error sg_sha256_batch(sg_buffer digests, sg_bytes data, size_t item_bytes) {
  SG_REQUIRE(item_bytes > 0 && data.length % item_bytes == 0,
             "the data must be a whole number of non-empty items");
  SG_TRY(sg_require_output(digests, data.length / item_bytes, SG_DIGEST_BYTES));
  sg_hash_many(digests.data, data.data, item_bytes, data.length / item_bytes);
  return NULL;
}
