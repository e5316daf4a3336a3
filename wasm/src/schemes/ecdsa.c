/* ECDSA over P-256 with SHA-256: FIPS 186-4, section 6. With z the message's hash:
 *
 *   token   k^-1 and r = x(k G) mod n, made before the message is known
 *   sign    s = k^-1 (z + r d) mod n
 *   verify  r = x((z / s) G + (r / s) Q) mod n
 *
 * Departures: d and k come from seeds; and s = 0 is an error, because a token leaves no other k to try.
 */
#include "boundary.h"
#include "ec/comb.h"
#include "hash/stream.h"

#define HALF SG_P256_SCALAR_BYTES

static const uint32_t *const order = sg_p256_n.modulus.word;

/* Says whether 0 < k < n. */
static bool read_scalar(sg_u256 *k, const uint8_t *bytes) {
  sg_words_from_bytes(k->word, bytes, SG_FIELD_WORDS);
  return sg_words_in_range(k->word, order, SG_FIELD_WORDS);
}

static void write_number(uint8_t *out, const sg_u256 *x) {
  sg_words_to_bytes(out, x->word, SG_FIELD_WORDS);
}

static bool is_zero(const sg_u256 *x) {
  return sg_words_equal(x->word, sg_zero, SG_FIELD_WORDS);
}

static void draw_scalar(sg_u256 *k, sg_stream *stream) {
  uint8_t bytes[HALF];
  do sg_stream_read(bytes, HALF, stream);
  while (!read_scalar(k, bytes));
}

static void hash_message(sg_u256 *z, sg_bytes message) {
  uint8_t digest[SG_DIGEST_BYTES];
  sg_hash(digest, message.data, message.length);
  sg_words_from_bytes(z->word, digest, SG_FIELD_WORDS);
  sg_words_reduce_once(z->word, z->word, 0, order, SG_FIELD_WORDS);
}

/* x mod n. The identity gives 0, which no valid r equals. */
static void reduced_x(sg_u256 *r, const sg_point *point) {
  sg_u256 y;
  sg_point_to_affine(r, &y, point);
  sg_words_reduce_once(r->word, r->word, 0, order, SG_FIELD_WORDS);
}

/* These two take and give plain numbers mod n. */

static void multiply_scalars(sg_u256 *out, const sg_u256 *a, const sg_u256 *b) {
  sg_residue x, y;
  sg_field_enter(&x, a, &sg_p256_n);
  sg_residue_load(&y, b);
  sg_field_mul(&x, &x, &y, &sg_p256_n);
  sg_residue_store(out, &x, &sg_p256_n);
}

static void invert_scalar(sg_u256 *k) {
  sg_residue x;
  sg_residue_load(&x, k);
  sg_field_divide(&x, &(sg_residue){{1}}, &x, &sg_p256_n);
  sg_residue_store(k, &x, &sg_p256_n);
}

size_t sg_p256_public_key_bytes(void) {
  return sizeof(sg_comb);
}

sg_error sg_p256_generate(sg_buffer d, sg_buffer point, sg_bytes seed) {
  sg_stream stream;
  SG_TRY(sg_stream_open(&stream, "p256 key", seed));
  SG_TRY(sg_require_output(d, 1, HALF));
  SG_TRY(sg_require_output(point, 1, SG_P256_POINT_BYTES));
  sg_u256 secret, x, y;
  sg_point q;
  draw_scalar(&secret, &stream);
  sg_comb_base(&q, &secret);
  sg_point_to_affine(&x, &y, &q);
  write_number(d.data, &secret);
  point.data[0] = 4;
  write_number(point.data + 1, &x);
  write_number(point.data + 1 + HALF, &y);
  return NULL;
}

sg_error sg_p256_public_key(sg_buffer key, sg_bytes point) {
  SG_REQUIRE(point.length == SG_P256_POINT_BYTES && point.data[0] == 4,
             "a point must have 65 bytes and begin with 04");
  SG_TRY(sg_require_output(key, 1, sizeof(sg_comb)));
  sg_u256 x, y;
  sg_point q;
  sg_comb comb;
  sg_words_from_bytes(x.word, point.data + 1, SG_FIELD_WORDS);
  sg_words_from_bytes(y.word, point.data + 1 + HALF, SG_FIELD_WORDS);
  SG_REQUIRE(sg_point_from_affine(&q, &x, &y), "the point is not on the curve P-256");
  sg_comb_init(&comb, &q);
  memcpy(key.data, &comb, sizeof comb);
  return NULL;
}

static void make_token(uint8_t *out, sg_stream *stream) {
  sg_u256 k, r;
  do {
    sg_point point;
    draw_scalar(&k, stream);
    sg_comb_base(&point, &k);
    reduced_x(&r, &point);
  } while (is_zero(&r));
  invert_scalar(&k);
  write_number(out, &k);
  write_number(out + HALF, &r);
}

sg_error sg_p256_tokens(sg_buffer tokens, const sg_bytes *seeds, size_t count) {
  SG_TRY(sg_require_output(tokens, count, SG_P256_TOKEN_BYTES));
  for (size_t i = 0; i < count; i++) {
    sg_stream stream;
    SG_TRY(sg_stream_open(&stream, "p256 token", seeds[i]));
    make_token(tokens.data + i * SG_P256_TOKEN_BYTES, &stream);
  }
  return NULL;
}

static sg_error sign(uint8_t *out, const sg_u256 *d, const sg_token_request *item) {
  sg_u256 k_inverse, r, z, s;
  SG_REQUIRE(item->token.length == SG_P256_TOKEN_BYTES, "a token must have 64 bytes");
  SG_REQUIRE(read_scalar(&k_inverse, item->token.data) && read_scalar(&r, item->token.data + HALF),
             "both halves of a token must be above 0 and below the group's order");
  hash_message(&z, item->message);
  multiply_scalars(&s, &r, d);
  sg_words_add_mod(s.word, s.word, z.word, order, SG_FIELD_WORDS);
  multiply_scalars(&s, &s, &k_inverse);
  SG_REQUIRE(!is_zero(&s), "this token gives s = 0 for this message; take another");
  write_number(out, &r);
  write_number(out + HALF, &s);
  return NULL;
}

sg_error sg_p256_sign(sg_buffer signatures, sg_bytes d, const sg_token_request *items, size_t count) {
  sg_u256 secret;
  SG_REQUIRE(d.length == HALF && read_scalar(&secret, d.data),
             "d must have 32 bytes, and be above 0 and below the group's order");
  SG_TRY(sg_require_output(signatures, count, SG_P256_SIGNATURE_BYTES));
  for (size_t i = 0; i < count; i++)
    SG_TRY(sign(signatures.data + i * SG_P256_SIGNATURE_BYTES, &secret, &items[i]));
  return NULL;
}

static sg_check verify(const sg_signed *item, const sg_comb *q) {
  sg_u256 r, s, u, v, x;
  sg_point sum;
  if (item->signature.length != SG_P256_SIGNATURE_BYTES) return SG_BAD_LENGTH;
  if (!read_scalar(&r, item->signature.data) || !read_scalar(&s, item->signature.data + HALF))
    return SG_BAD_RANGE;
  hash_message(&u, item->message);
  invert_scalar(&s);
  multiply_scalars(&u, &u, &s);
  multiply_scalars(&v, &r, &s);
  sg_comb_sum_var(&sum, &u, &v, q);
  reduced_x(&x, &sum);
  return sg_words_equal(x.word, r.word, SG_FIELD_WORDS) ? SG_OK : SG_BAD_EQUATION;
}

sg_error sg_p256_verify(sg_buffer checks, sg_bytes public_key, const sg_signed *items, size_t count) {
  sg_comb q;
  SG_REQUIRE(public_key.length == sizeof q, "this is not a prepared P-256 public key");
  SG_TRY(sg_require_output(checks, count, 1));
  memcpy(&q, public_key.data, sizeof q);
  for (size_t i = 0; i < count; i++) checks.data[i] = (uint8_t)verify(&items[i], &q);
  return NULL;
}
