/* DSA and ECDSA with SHA-256 (FIPS 186-4, sections 4 and 6), which differ only in their group. With q its
 * order, z as many leading bits of the message's hash as q has, and f an element's x, or the element itself:
 *
 *   token   k^-1 and r = f(g^k) mod q, made before the message is known
 *   sign    s = k^-1 (z + r d) mod q
 *   verify  r = f(g^(z / s) y^(r / s)) mod q
 *
 * Departures: d and k come from seeds; an s of 0 is an error, because a token leaves no other k to try; and
 * so is one too long for its bytes, which on secp160r1 happens once in 2^79.
 */
#include "bignum/division.h"
#include "boundary.h"
#include "ec/group.h"
#include "hash/stream.h"

typedef uint32_t scalar[SG_SCALAR_WORDS];

static sg_error open_group(const sg_group **group, uint32_t id) {
  *group = sg_group_open(id);
  SG_REQUIRE(*group, "there is no such curve or group");
  return NULL;
}

/* Says whether 0 < k < q. */
static bool read_scalar(scalar k, const uint8_t *bytes, const sg_group *group) {
  sg_read_number(k, SG_SCALAR_WORDS, bytes, group->defined->scalar_bytes);
  return sg_words_in_range(k, group->order, SG_SCALAR_WORDS);
}

/* Says whether k can be read back. */
static bool write_scalar(uint8_t *bytes, const scalar k, const sg_group *group) {
  scalar again;
  sg_write_number(bytes, group->defined->scalar_bytes, k);
  return read_scalar(again, bytes, group) && sg_words_equal(again, k, SG_SCALAR_WORDS);
}

static void draw_scalar(scalar k, sg_stream *stream, const sg_group *group) {
  const size_t length = group->defined->scalar_bytes;
  uint8_t bytes[sizeof(scalar)];
  do {
    sg_stream_read(bytes, length, stream);
    if (8 * length > group->order_bits) bytes[0] = (uint8_t)(bytes[0] >> (8 * length - group->order_bits));
  } while (!read_scalar(k, bytes, group));
}

/* a b + c mod q */
static void multiply_add(scalar out, const scalar a, const scalar b, const uint32_t *c,
                         const sg_group *group) {
  uint32_t product[2 * SG_SCALAR_WORDS] = {0};
  sg_words_mul_add(product, a, b, c, group->order_words);
  sg_reduce_var(product, 2 * group->order_words, group->order, group->order_words);
  memcpy(out, product, sizeof(scalar));
}

/* z may be above q. */
static void hash_message(scalar z, sg_bytes message, const sg_group *group) {
  uint8_t digest[SG_DIGEST_BYTES];
  sg_hash(digest, message.data, message.length);
  sg_read_number(z, SG_SCALAR_WORDS, digest, (group->order_bits + 7) / 8);
  if (group->order_bits % 8 != 0) sg_shift_right(z, 0, 8 - group->order_bits % 8, SG_SCALAR_WORDS);
}

/* f of the terms' combination, mod q. The identity gives 0, which no valid r equals. */
static void combine_to_scalar(scalar r, const sg_term *terms, size_t count, const sg_group *group) {
  const sg_group_definition *defined = group->defined;
  const size_t words = defined->law ? SG_SCALAR_WORDS : defined->field_bytes / 4;
  uint8_t element[SG_MAX_ELEMENT_BYTES];
  sg_words f = {0};
  if (defined->kind->combine(element, terms, count, group))
    sg_read_number(f, words, defined->law ? element + 1 : element, defined->field_bytes);
  sg_reduce_var(f, words, group->order, group->order_words);
  memcpy(r, f, sizeof(scalar));
}

size_t sg_dsa_scalar_bytes(uint32_t id) {
  return id < SG_GROUPS ? sg_group_definitions[id].scalar_bytes : 0;
}

size_t sg_dsa_element_bytes(uint32_t id) {
  return id < SG_GROUPS ? sg_group_open(id)->element_bytes : 0;
}

size_t sg_dsa_public_key_bytes(uint32_t id) {
  return id < SG_GROUPS ? sg_group_definitions[id].kind->table_bytes : 0;
}

sg_error sg_dsa_generate(sg_buffer d, sg_buffer element, uint32_t id, sg_bytes seed) {
  const sg_group *group;
  sg_stream stream;
  scalar secret;
  SG_TRY(open_group(&group, id));
  SG_TRY(sg_stream_open(&stream, "dsa key", seed));
  /* Keys from this seed in other groups must have nothing in common with this one. */
  sg_hash_number(&stream.prefix, id, 1);
  SG_TRY(sg_require_output(d, 1, group->defined->scalar_bytes));
  SG_TRY(sg_require_output(element, 1, group->element_bytes));
  draw_scalar(secret, &stream, group);
  sg_write_number(d.data, d.length, secret);
  group->defined->kind->combine(element.data, &(sg_term){group->generator, secret}, 1, group);
  return NULL;
}

sg_error sg_dsa_public_key(sg_buffer key, uint32_t id, sg_bytes element) {
  const sg_group *group;
  uint8_t power[SG_MAX_ELEMENT_BYTES];
  SG_TRY(open_group(&group, id));
  const sg_group_kind *kind = group->defined->kind;
  SG_TRY(sg_require_output(key, 1, kind->table_bytes));
  SG_REQUIRE(element.length == group->element_bytes, "the public key has the wrong length for its group");
  SG_REQUIRE(kind->tabulate(key.data, element.data, group) &&
                 !kind->combine(power, &(sg_term){key.data, group->order}, 1, group),
             "the public key is not an element of the generator's order");
  return NULL;
}

sg_error sg_dsa_tokens(sg_buffer tokens, uint32_t id, const sg_bytes *seeds, size_t count) {
  const sg_group *group;
  SG_TRY(open_group(&group, id));
  const size_t half = group->defined->scalar_bytes;
  SG_TRY(sg_require_output(tokens, count, 2 * half));
  for (size_t i = 0; i < count; i++) {
    uint8_t *out = tokens.data + i * 2 * half;
    sg_stream stream;
    scalar k, r;
    SG_TRY(sg_stream_open(&stream, "dsa token", seeds[i]));
    sg_hash_number(&stream.prefix, id, 1);
    do {
      draw_scalar(k, &stream, group);
      combine_to_scalar(r, &(sg_term){group->generator, k}, 1, group);
      sg_invert_var(k, k, group->order, group->order_words);
    } while (!write_scalar(out, k, group) || !write_scalar(out + half, r, group));
  }
  return NULL;
}

sg_error sg_dsa_sign(sg_buffer signatures, uint32_t id, sg_bytes d, const sg_token_request *items,
                     size_t count) {
  const sg_group *group;
  scalar secret, k_inverse, r, s;
  SG_TRY(open_group(&group, id));
  const size_t half = group->defined->scalar_bytes;
  SG_REQUIRE(d.length == half && read_scalar(secret, d.data, group), "d must be a scalar of its group");
  SG_TRY(sg_require_output(signatures, count, 2 * half));
  for (size_t i = 0; i < count; i++) {
    const sg_bytes token = items[i].token;
    uint8_t *out = signatures.data + i * 2 * half;
    SG_REQUIRE(token.length == 2 * half && read_scalar(k_inverse, token.data, group) &&
                   read_scalar(r, token.data + half, group),
               "a token must be two scalars of its group");
    hash_message(s, items[i].message, group);
    multiply_add(s, r, secret, s, group);
    multiply_add(s, s, k_inverse, sg_zero, group);
    sg_copy(out, token.data + half, half);
    SG_REQUIRE(write_scalar(out + half, s, group), "this token cannot sign this message; take another");
  }
  return NULL;
}

static sg_check verify(const sg_signed *item, const uint8_t *table, const sg_group *group) {
  const size_t half = group->defined->scalar_bytes;
  scalar r, s, u, v;
  if (item->signature.length != 2 * half) return SG_BAD_LENGTH;
  if (!read_scalar(r, item->signature.data, group) || !read_scalar(s, item->signature.data + half, group))
    return SG_BAD_RANGE;
  sg_invert_var(s, s, group->order, group->order_words);
  hash_message(u, item->message, group);
  multiply_add(u, u, s, sg_zero, group);
  multiply_add(v, r, s, sg_zero, group);
  combine_to_scalar(s, (sg_term[]){{group->generator, u}, {table, v}}, 2, group);
  return sg_words_equal(s, r, SG_SCALAR_WORDS) ? SG_OK : SG_BAD_EQUATION;
}

sg_error sg_dsa_verify(sg_buffer checks, uint32_t id, sg_bytes public_key, const sg_signed *items,
                       size_t count) {
  const sg_group *group;
  SG_TRY(open_group(&group, id));
  SG_REQUIRE(public_key.length == group->defined->kind->table_bytes,
             "this is not a prepared public key of this group");
  SG_TRY(sg_require_output(checks, count, 1));
  for (size_t i = 0; i < count; i++) checks.data[i] = (uint8_t)verify(&items[i], public_key.data, group);
  return NULL;
}
