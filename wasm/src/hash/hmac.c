#include "hash/hmac.h"
#include "boundary.h"
#include "bytes.h"

static void start_padded(sg_hasher *hasher, const uint8_t *key, uint8_t pad) {
  uint8_t block[SG_BLOCK_BYTES];
  for (size_t i = 0; i < SG_BLOCK_BYTES; i++) block[i] = key[i] ^ pad;
  sg_hash_init(hasher);
  sg_hash_update(hasher, block, SG_BLOCK_BYTES);
}

void sg_hmac_init(sg_hmac_state *state, sg_bytes key) {
  uint8_t block[SG_BLOCK_BYTES] = {0};
  if (key.length > SG_BLOCK_BYTES)
    sg_hash(block, key.data, key.length);
  else
    sg_copy(block, key.data, key.length);
  start_padded(&state->inner, block, 0x36);
  start_padded(&state->outer, block, 0x5c);
}

void sg_hmac_finish(uint8_t *tag, sg_hmac_state *state) {
  sg_hash_finish(tag, &state->inner);
  sg_hash_update(&state->outer, tag, SG_DIGEST_BYTES);
  sg_hash_finish(tag, &state->outer);
}

static void compute_tag(uint8_t *tag, sg_bytes key, sg_bytes message) {
  sg_hmac_state state;
  sg_hmac_init(&state, key);
  sg_hash_update(&state.inner, message.data, message.length);
  sg_hmac_finish(tag, &state);
}

sg_error sg_hmac(sg_buffer tags, const sg_keyed *items, size_t count) {
  SG_TRY(sg_require_output(tags, count, SG_DIGEST_BYTES));
  for (size_t i = 0; i < count; i++)
    compute_tag(tags.data + i * SG_DIGEST_BYTES, items[i].key, items[i].message);
  return NULL;
}

static sg_check verify(const sg_tagged *item) {
  if (item->tag.length != SG_DIGEST_BYTES) return SG_BAD_LENGTH;
  uint8_t expected[SG_DIGEST_BYTES];
  compute_tag(expected, item->key, item->message);
  return sg_equal(expected, item->tag.data, SG_DIGEST_BYTES) ? SG_OK : SG_BAD_MAC;
}

sg_error sg_hmac_verify(sg_buffer checks, const sg_tagged *items, size_t count) {
  SG_TRY(sg_require_output(checks, count, 1));
  for (size_t i = 0; i < count; i++) checks.data[i] = (uint8_t)verify(&items[i]);
  return NULL;
}
