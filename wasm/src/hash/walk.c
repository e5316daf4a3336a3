/* Hash chains of short, salted values, walked side by side so that each step fills the lanes. */
#include "boundary.h"
#include "bytes.h"
#include "hash/sha256.h"

#define GROUP 64
#define MAX_SALT_BYTES 32
#define MAX_STEPS (1u << 20)

static void walk_group(uint8_t *values, size_t value_bytes, const uint32_t *steps, size_t count,
                       sg_bytes salts, size_t salt_bytes) {
  uint8_t items[GROUP * (MAX_SALT_BYTES + SG_DIGEST_BYTES)], digests[GROUP * SG_DIGEST_BYTES], going[GROUP];
  const size_t item_bytes = salt_bytes + value_bytes;
  for (size_t step = 0;; step++) {
    size_t n = 0;
    for (size_t i = 0; i < count; i++) {
      if (steps[i] <= step) continue;
      uint8_t *item = items + n * item_bytes;
      if (salt_bytes) sg_copy(item, salts.data + salts.length - (step + 1) * salt_bytes, salt_bytes);
      sg_copy(item + salt_bytes, values + i * value_bytes, value_bytes);
      going[n++] = (uint8_t)i;
    }
    if (n == 0) return;
    sg_hash_many(digests, items, item_bytes, n);
    for (size_t k = 0; k < n; k++)
      sg_copy(values + going[k] * value_bytes, digests + k * SG_DIGEST_BYTES, value_bytes);
  }
}

sg_error sg_sha256_walk(sg_buffer ends, sg_bytes values, const uint32_t *steps, size_t count, sg_bytes salts,
                        size_t salt_bytes) {
  const size_t value_bytes = count ? values.length / count : 0;
  SG_REQUIRE(value_bytes >= 1 && value_bytes <= SG_DIGEST_BYTES && value_bytes * count == values.length,
             "each chain needs one value of 1 to 32 bytes");
  SG_REQUIRE(salt_bytes <= MAX_SALT_BYTES, "a salt has up to 32 bytes");
  SG_TRY(sg_require_output(ends, count, value_bytes));
  for (size_t i = 0; i < count; i++) {
    SG_REQUIRE(steps[i] <= MAX_STEPS, "a walk has up to 2^20 steps");
    SG_REQUIRE(steps[i] * salt_bytes <= salts.length, "each step needs a salt");
  }
  sg_copy(ends.data, values.data, values.length);
  for (size_t i = 0; i < count; i += GROUP)
    walk_group(ends.data + i * value_bytes, value_bytes, steps + i, count - i < GROUP ? count - i : GROUP,
               salts, salt_bytes);
  return NULL;
}
