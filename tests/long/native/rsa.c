/* RSA-FDH, RA and the aggregate, at every size. */
#include "check.h"

typedef struct {
  sg_bytes private_key, public_key;
  size_t k;
} key_pair;

static key_pair generate(uint32_t bits, uint32_t e) {
  sg_buffer p = buffer(bits / 16), q = buffer(bits / 16), n = buffer(bits / 8);
  sg_buffer private_key = buffer(sg_rsa_private_key_bytes()), public_key = buffer(sg_rsa_public_key_bytes());
  CHECK(sg_rsa_find_primes(buffer(p.length - 1), q, noise(32), bits, e));
  SUCCEEDS(sg_rsa_find_primes(p, q, noise(32), bits, e));
  CHECK(sg_rsa_private_key(private_key, buffer(n.length - 1), view(p), view(q), e));
  CHECK(sg_rsa_private_key(public_key, n, view(p), view(q), e));
  SUCCEEDS(sg_rsa_private_key(private_key, n, view(p), view(q), e));
  CHECK(sg_rsa_public_key(buffer(public_key.length - 1), view(n), e));
  SUCCEEDS(sg_rsa_public_key(public_key, view(n), e));
  return (key_pair){view(private_key), view(public_key), n.length};
}

static void check_fdh(key_pair key) {
  sg_bytes message = noise(random_word() % 200);
  sg_buffer signature = buffer(key.k), checks = buffer(1);
  CHECK(sg_rsa_sign(buffer(key.k - 1), key.private_key, &message, 1));
  SUCCEEDS(sg_rsa_sign(signature, key.private_key, &message, 1));
  for (size_t length = 0; length <= key.k + 1; length++) {
    SUCCEEDS(
        sg_rsa_verify(checks, key.public_key, &(sg_signed){message, resized(view(signature), length)}, 1));
    CHECK(checks.data[0] == (length == key.k ? SG_OK : SG_BAD_LENGTH));
  }
  SUCCEEDS(sg_rsa_verify(checks, key.public_key, &(sg_signed){noise(9), view(signature)}, 1));
  CHECK(checks.data[0] == SG_BAD_EQUATION);
}

static void check_ra(key_pair key) {
  static const uint32_t parts[] = {2030, 12, 31, 23, 59, 59, 999};
  sg_bytes salt = noise(10), nonce = noise(10), fields[] = {noise(0), noise(70)};
  sg_buffer token = buffer(key.k), time = buffer(key.k), table = buffer(2 * key.k);
  sg_ra_field_entry values[] = {{0, fields[0]}, {1, fields[1]}};
  SUCCEEDS(sg_ra_tokens(token, key.private_key, salt, (sg_ra_time){parts, 6}, &nonce, 1));
  SUCCEEDS(sg_ra_time_entries(time, key.private_key, &(sg_ra_time_entry){6, 999}, 1));
  SUCCEEDS(sg_ra_field_entries(table, key.private_key, values, 2));

  sg_bytes entries[] = {view(time), {table.data, key.k}, {table.data + key.k, key.k}};
  sg_ra_factors factors = {nonce, view(token), entries, 3};
  sg_buffer signature = buffer(10 + key.k), checks = buffer(1);
  CHECK(sg_ra_sign(buffer(signature.length - 1), key.public_key, &factors, 1));
  CHECK(sg_ra_sign(buffer(signature.length + 1), key.public_key, &factors, 1));
  SUCCEEDS(sg_ra_sign(signature, key.public_key, &factors, 1));
  for (size_t length = 0; length <= signature.length + 1; length++) {
    sg_ra_signed item = {{parts, 7}, fields, 2, resized(view(signature), length)};
    SUCCEEDS(sg_ra_verify(checks, key.public_key, salt, 6, &item, 1));
    CHECK(checks.data[0] == (length == signature.length ? SG_OK : SG_BAD_LENGTH));
  }
  SUCCEEDS(sg_ra_verify(checks, key.public_key, salt, 6,
                        &(sg_ra_signed){{parts, 7}, fields, 1, view(signature)}, 1));
  CHECK(checks.data[0] == SG_BAD_EQUATION);
}

static uint8_t verify_path(const sg_aggregate_hop *hops, size_t count, sg_bytes signature) {
  sg_buffer checks = buffer(1);
  SUCCEEDS(sg_aggregate_verify(checks, &(sg_aggregate_path){hops, count, signature}, 1));
  return checks.data[0];
}

static void check_aggregate(const key_pair keys[2]) {
  enum { SIGNERS = 9 };
  sg_aggregate_hop hops[SIGNERS];
  sg_bytes aggregate = noise(0);
  CHECK(verify_path(NULL, 0, aggregate) == SG_EMPTY_PATH);
  for (uint32_t i = 0; i < SIGNERS; i++) {
    const key_pair key = keys[i % 2];
    hops[i] = (sg_aggregate_hop){key.public_key, noise(13 * i)};
    sg_aggregate_extension item = {aggregate, i, hops[i].message, noise(i % 3 ? 32 : 0),
                                   noise(i % 3 ? 0 : 16)};
    sg_buffer next = buffer(sg_aggregate_bytes(key.k, i + 1));
    CHECK(sg_aggregate_extend(buffer(next.length - 1), key.private_key, &item, 1));
    SUCCEEDS(sg_aggregate_extend(next, key.private_key, &item, 1));
    CHECK(verify_path(hops, i + 1, aggregate) == SG_BAD_LENGTH);
    aggregate = view(next);
    CHECK(verify_path(hops, i + 1, aggregate) == SG_OK);
    CHECK(verify_path(hops, i + 1, flipped(aggregate, random_word() % (8 * aggregate.length))) != SG_OK);
  }
}

/* Whichever byte of a prepared key is damaged, the result is right or nothing is written. */
static void check_faults(key_pair key) {
  sg_bytes x = resized(from_hex("0123456789abcdef"), key.k);
  sg_buffer expected = buffer(key.k);
  size_t faults = 0;
  SUCCEEDS(sg_rsa_private_op(expected, key.private_key, &x, 1));
  for (size_t byte = 0; byte < key.private_key.length; byte++) {
    sg_buffer out = buffer(key.k);
    sg_error error = sg_rsa_private_op(out, flipped(key.private_key, 8 * byte + byte % 8), &x, 1);
    CHECK(same(view(out), view(error ? buffer(key.k) : expected)));
    faults += sg_is_fault(error);
  }
  CHECK(faults > 4 * key.k);
}

void check_rsa(void) {
  static const uint32_t sizes[] = {512, 704, 1024, 1536, 2048, 2240, 3072, 4096};
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
    const key_pair keys[2] = {generate(sizes[i], 3), generate(sizes[i], 65537)};
    for (int j = 0; j < 2; j++) {
      check_fdh(keys[j]);
      check_ra(keys[j]);
    }
    check_aggregate(keys);
    if (i == 0) check_faults(keys[0]);
  }
}
