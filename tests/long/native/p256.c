#include "check.h"

static sg_bytes prepare(sg_bytes point) {
  sg_buffer key = buffer(sg_p256_public_key_bytes());
  CHECK(sg_p256_public_key(key, flipped(point, 519)));
  CHECK(sg_p256_public_key(key, noise(0)));
  CHECK(sg_p256_public_key(buffer(key.length - 1), point));
  SUCCEEDS(sg_p256_public_key(key, point));
  return view(key);
}

static uint8_t verify(sg_bytes key, sg_bytes message, sg_bytes signature) {
  sg_buffer checks = buffer(1);
  SUCCEEDS(sg_p256_verify(checks, key, &(sg_signed){message, signature}, 1));
  return checks.data[0];
}

static void check_round_trip(sg_bytes message) {
  sg_bytes seed = noise(32);
  sg_buffer d = buffer(32), point = buffer(65), token = buffer(64), signature = buffer(64);
  sg_token_request request = {view(token), message};
  CHECK(sg_p256_generate(d, buffer(64), seed));
  SUCCEEDS(sg_p256_generate(d, point, seed));
  CHECK(sg_p256_tokens(buffer(63), &seed, 1));
  SUCCEEDS(sg_p256_tokens(token, &seed, 1));
  CHECK(sg_p256_sign(buffer(63), view(d), &request, 1));
  SUCCEEDS(sg_p256_sign(signature, view(d), &request, 1));
  sg_bytes key = prepare(view(point));
  CHECK(verify(key, message, view(signature)) == SG_OK);
  CHECK(verify(key, message, flipped(view(signature), random_word() % 512)) == SG_BAD_EQUATION);
  CHECK(verify(key, message, noise(message.length % 64)) == SG_BAD_LENGTH);
  CHECK(verify(key, message, view(buffer(64))) == SG_BAD_RANGE);
}

void check_p256(void) {
  /* RFC 6979, A.2.5: "sample" with SHA-256. */
  sg_bytes key = prepare(from_hex("0460fed4ba255a9d31c961eb74c6356d68c049b8923b61fa6ce669622e60f29fb6"
                                  "7903fe1008b8bc99a41ae9e95628bc64f2f1b20c2d7e9f5177a3c294d4462299"));
  sg_bytes signature = from_hex("efd48b2aacb6a8fd1140dd9cd45e81d69d2c877b56aaf991c34d0ea84eaf3716"
                                "f7cb1c942d657c41d436c7a1b6e29f65f3e900dbb9aff4064dc4ab2f843acda8");
  CHECK(verify(key, from_hex("73616d706c65"), signature) == SG_OK);
  for (size_t length = 0; length < 70; length++) check_round_trip(noise(length));
}
