#include "bignum/division.h"
#include "check.h"
#include "sigscope_rivals.h"

typedef struct {
  sg_bytes private_key, public_key;
} key_pair;

static key_pair make_keys(uint32_t bits) {
  sg_buffer p = buffer(bits / 16), q = buffer(bits / 16), n = buffer(bits / 8);
  sg_buffer private_key = buffer(sg_rsa_private_key_bytes()), public_key = buffer(sg_rsa_public_key_bytes());
  SUCCEEDS(sg_rsa_find_primes(p, q, noise(32), bits, 3));
  SUCCEEDS(sg_rsa_private_key(private_key, n, view(p), view(q), 3));
  SUCCEEDS(sg_rsa_public_key(public_key, view(n), 3));
  return (key_pair){view(private_key), view(public_key)};
}

/* Mostly the words at which a guessed digit or a carry goes wrong. */
static uint32_t edgy_word(void) {
  static const uint32_t edges[] = {0, 1, 0x7fffffff, 0x80000000, 0xfffffffe, 0xffffffff};
  const uint32_t pick = random_word() % 8;
  return pick < 6 ? edges[pick] : random_word();
}

/* Builds quotient n + remainder, and takes it apart again. */
static void check_division(size_t words) {
  sg_words n, quotient, remainder;
  uint32_t *x = (uint32_t *)buffer(8 * words).data;
  do {
    for (size_t i = 0; i < words; i++) {
      n[i] = edgy_word();
      quotient[i] = edgy_word();
      remainder[i] = edgy_word();
    }
  } while (n[words - 1] == 0 || !sg_words_less(remainder, n, words));
  sg_words_mul_add(x, n, quotient, remainder, words);
  sg_reduce_var(x, 2 * words, n, words);
  CHECK(sg_words_equal(x, remainder, words) && sg_words_equal(x + words, sg_zero, words));
}

static void check_inverse(void) {
  static const uint32_t prime[4] = {0xffffffff, 0xffffffff, 0xffffffff, 0x7fffffff};
  uint32_t a[4] = {edgy_word(), edgy_word(), edgy_word(), edgy_word() >> 1}, inverse[4], product[8];
  if (!sg_words_in_range(a, prime, 4)) return;
  sg_invert_var(inverse, a, prime, 4);
  sg_words_mul_add(product, a, inverse, sg_zero, 4);
  sg_reduce_var(product, 8, prime, 4);
  CHECK(sg_words_less(inverse, prime, 4) && sg_words_equal(product, sg_one, 4));
}

static uint8_t verify_path(uint32_t design, const sg_aggregate_hop *hops, size_t count, sg_bytes signature) {
  sg_buffer checks = buffer(1);
  SUCCEEDS(sg_sequential_verify(checks, design, &(sg_aggregate_path){hops, count, signature}, 1));
  return checks.data[0];
}

static void check_sequential(uint32_t design, const key_pair keys[2]) {
  sg_aggregate_hop hops[9];
  sg_aggregate_path path = {hops, 0, noise(0)};
  for (size_t i = 0; i < 9; i++) {
    const sg_bytes key = keys[i % 2].private_key;
    const sg_buffer next = buffer(sg_sequential_bytes(design, 64, i + 1));
    hops[i] = (sg_aggregate_hop){keys[i % 2].public_key, noise(10 * i)};
    CHECK(sg_sequential_extend(buffer(next.length - 1), design, key, path, hops[i].message));
    CHECK(sg_sequential_extend(next, design, key, (sg_aggregate_path){hops, i, noise(7)}, hops[i].message));
    SUCCEEDS(sg_sequential_extend(next, design, key, path, hops[i].message));
    path = (sg_aggregate_path){hops, i + 1, view(next)};
    CHECK(verify_path(design, hops, i + 1, path.signature) == SG_OK);
    CHECK(verify_path(design, hops, i + 1, flipped(path.signature, random_word() % (8 * next.length))) !=
          SG_OK);
    CHECK(verify_path(design, hops, i + 1, noise(i)) == SG_BAD_LENGTH);
  }
  CHECK(verify_path(design, NULL, 0, noise(0)) == SG_EMPTY_PATH);
}

static void check_condensed(key_pair keys, size_t k) {
  const sg_bytes messages[3] = {noise(0), noise(5), noise(70)};
  const sg_buffer all = buffer(3 * k), product = buffer(k), check = buffer(1);
  const sg_bytes signatures[3] = {{all.data, k}, {all.data + k, k}, {all.data + 2 * k, k}};
  SUCCEEDS(sg_rsa_sign(all, keys.private_key, messages, 3));
  CHECK(sg_condensed_combine(product, keys.public_key, messages, 3));
  SUCCEEDS(sg_condensed_combine(product, keys.public_key, signatures, 3));
  for (size_t count = 1; count <= 3; count++) {
    SUCCEEDS(sg_condensed_verify(check, keys.public_key, view(product), messages, count));
    CHECK(check.data[0] == (count == 3 ? SG_OK : SG_BAD_EQUATION));
    SUCCEEDS(sg_condensed_verify(check, keys.public_key, noise(count - 1), messages, count));
    CHECK(check.data[0] == SG_BAD_LENGTH);
  }
}

/* A genuine signature, then one with its last bit flipped, one too short, and zeros. */
static const sg_signed *trials(sg_bytes message, sg_bytes signature) {
  sg_signed *items = (sg_signed *)buffer(4 * sizeof *items).data;
  items[0] = (sg_signed){message, signature};
  items[1] = (sg_signed){message, flipped(signature, 8 * signature.length - 1)};
  items[2] = (sg_signed){message, resized(signature, signature.length - 1)};
  items[3] = (sg_signed){message, view(buffer(signature.length))};
  return items;
}

static bool judged_rightly(sg_buffer checks) {
  static const uint8_t expected[4] = {SG_OK, SG_BAD_EQUATION, SG_BAD_LENGTH, SG_BAD_RANGE};
  return same(view(checks), (sg_bytes){expected, 4});
}

static void check_switch(key_pair keys, size_t k) {
  const sg_bytes seed = noise(32), message = noise(k % 100);
  const sg_buffer table = buffer(sg_switch_table_bytes(k)), trapdoor = buffer(k), checks = buffer(4);
  const sg_buffer token = buffer(2 * k), signature = buffer(2 * k);
  SUCCEEDS(sg_switch_table(table, keys.public_key));
  SUCCEEDS(sg_switch_trapdoor(trapdoor, keys.private_key));
  SUCCEEDS(sg_switch_tokens(token, keys.private_key, &seed, 1));
  CHECK(sg_switch_sign(signature, view(buffer(k)), &(sg_token_request){view(token), message}, 1));
  CHECK(sg_switch_sign(signature, view(trapdoor), &(sg_token_request){seed, message}, 1));
  SUCCEEDS(sg_switch_sign(signature, view(trapdoor), &(sg_token_request){view(token), message}, 1));
  CHECK(sg_switch_verify(checks, keys.public_key, seed, trials(message, view(signature)), 4));
  SUCCEEDS(sg_switch_verify(checks, keys.public_key, view(table), trials(message, view(signature)), 4));
  CHECK(judged_rightly(checks));
}

static void check_dsa(uint32_t group) {
  const size_t half = sg_dsa_scalar_bytes(group);
  const sg_bytes seed = noise(32), message = noise(random_word() % 100);
  const sg_buffer d = buffer(half), element = buffer(sg_dsa_element_bytes(group)), checks = buffer(4);
  const sg_buffer key = buffer(sg_dsa_public_key_bytes(group));
  const sg_buffer token = buffer(2 * half), signature = buffer(2 * half);
  CHECK(sg_dsa_generate(d, element, SG_GROUPS, seed));
  SUCCEEDS(sg_dsa_generate(d, element, group, seed));
  CHECK(sg_dsa_public_key(key, group, noise(0)));
  CHECK(sg_dsa_public_key(key, group, flipped(view(element), random_word() % (8 * element.length))));
  SUCCEEDS(sg_dsa_public_key(key, group, view(element)));
  SUCCEEDS(sg_dsa_tokens(token, group, &seed, 1));
  CHECK(sg_dsa_sign(signature, group, view(d), &(sg_token_request){noise(half), message}, 1));
  SUCCEEDS(sg_dsa_sign(signature, group, view(d), &(sg_token_request){view(token), message}, 1));
  CHECK(sg_dsa_verify(checks, group, seed, trials(message, view(signature)), 4));
  SUCCEEDS(sg_dsa_verify(checks, group, view(key), trials(message, view(signature)), 4));
  CHECK(judged_rightly(checks));
}

void check_rivals(void) {
  const key_pair keys[2] = {make_keys(512), make_keys(512)}, larger = make_keys(704);
  for (size_t i = 0; i < 20000; i++) check_division(2 + i % 7);
  for (size_t i = 0; i < 2000; i++) check_inverse();
  for (uint32_t design = SG_NEVEN; design <= SG_LMRS_LONG; design++) check_sequential(design, keys);
  check_condensed(larger, 88);
  check_switch(keys[0], 64);
  check_switch(larger, 88);
  for (uint32_t i = 0; i < 2 * SG_GROUPS - 1; i++) check_dsa(i % SG_GROUPS);
}
