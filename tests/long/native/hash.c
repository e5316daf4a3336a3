#include "check.h"

static sg_bytes digest(sg_bytes data) {
  sg_buffer out = buffer(32);
  SUCCEEDS(sg_sha256(out, data));
  return view(out);
}

static void check_batch(size_t item_bytes, size_t count) {
  sg_bytes data = noise(item_bytes * count);
  sg_buffer out = buffer(32 * count);
  SUCCEEDS(sg_sha256_batch(out, data, item_bytes));
  for (size_t i = 0; i < count; i++)
    CHECK(
        same((sg_bytes){out.data + 32 * i, 32}, digest((sg_bytes){data.data + item_bytes * i, item_bytes})));
  CHECK(sg_sha256_batch(buffer(32 * count + 1), data, item_bytes));
}

static void check_hmac(sg_bytes key, sg_bytes message, sg_bytes expected) {
  sg_buffer tag = buffer(32), checks = buffer(3);
  SUCCEEDS(sg_hmac(tag, &(sg_keyed){key, message}, 1));
  CHECK(same(view(tag), expected));
  sg_tagged items[] = {
      {key, message, expected}, {key, message, flipped(expected, 255)}, {key, message, noise(31)}};
  SUCCEEDS(sg_hmac_verify(checks, items, 3));
  CHECK(checks.data[0] == SG_OK && checks.data[1] == SG_BAD_MAC && checks.data[2] == SG_BAD_LENGTH);
  CHECK(sg_hmac_verify(buffer(2), items, 3));
}

void check_hash(void) {
  /* FIPS 180-4's "abc", and RFC 4231's second case. */
  CHECK(same(digest(from_hex("616263")),
             from_hex("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad")));
  check_hmac(from_hex("4a656665"), from_hex("7768617420646f2079612077616e7420666f72206e6f7468696e673f"),
             from_hex("5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"));

  /* A key longer than a block stands for its digest. */
  sg_bytes key = noise(65), empty = noise(0);
  sg_buffer tag = buffer(32);
  SUCCEEDS(sg_hmac(tag, &(sg_keyed){digest(key), empty}, 1));
  check_hmac(key, empty, view(tag));

  for (size_t item_bytes = 1; item_bytes <= 200; item_bytes++)
    for (size_t count = 0; count <= 9; count++) check_batch(item_bytes, count);

  sg_bytes start = noise(32);
  sg_buffer chain = buffer(64);
  SUCCEEDS(sg_sha256_chain(chain, start, 2));
  CHECK(same((sg_bytes){chain.data + 32, 32}, digest(digest(start))));
  CHECK(sg_sha256_chain(chain, start, 3));
  sg_buffer end = buffer(32);
  const uint32_t steps[] = {2, 1};
  SUCCEEDS(sg_sha256_walk(end, start, steps, 1, noise(0), 0));
  CHECK(same((sg_bytes){end.data, 32}, digest(digest(start))));
  SUCCEEDS(sg_sha256_walk(end, start, steps, 2, noise(64), 32));
  CHECK(sg_sha256_walk(end, start, steps, 2, noise(63), 32));
  CHECK(sg_sha256(buffer(31), start));
}
