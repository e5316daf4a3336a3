/* Lysyanskaya, Micali, Reyzin and Shacham (LMRS, Eurocrypt 2004), and Neven (Eurocrypt 2008), both written
 * without their papers at hand. c_i = H(c_(i-1) || n_i || u32 e_i || m_i) stands for all keys and messages so
 * far; c, x and h begin as zeros, and the long exponent is written as e = 0.
 *
 *   LMRS    X = (FDH(00 || c_i) xor x) ^ d                                  x || b_1 ... b_n
 *   Neven   h = h xor H(00 || c_i || x),  X = (FDH(01 || h) xor x) ^ d      x || h || b_1 ... b_n
 *
 * b is the top bit of X and x the rest. The bits are packed from the top and zero-padded.
 *
 * Departures: that one carried bit lets the moduli come in any order; and Neven's message recovery is left
 * out.
 */
#include "boundary.h"
#include "schemes/carried_bit.h"
#include "schemes/long_exponent.h"
#include "sigscope_rivals.h"

typedef uint8_t digest[SG_DIGEST_BYTES];

static const char too_long[] = "an aggregate holds at most 1024 signers";

/* x, and then h if there is one. */
static size_t state_bytes(uint32_t design, size_t k) {
  return design == SG_NEVEN ? k + SG_DIGEST_BYTES : k;
}

size_t sg_sequential_bytes(uint32_t design, size_t modulus_bytes, size_t signers) {
  if (signers == 0 || signers > SG_SEQUENTIAL_MAX_SIGNERS) return 0;
  return state_bytes(design, modulus_bytes) + (signers + 7) / 8;
}

static void chain_hop(digest next, const digest c, uint32_t design, const sg_rsa_verifier *verifier,
                      sg_bytes message) {
  uint8_t n[SG_MAX_BYTES];
  sg_hasher hasher;
  sg_words_to_bytes(n, verifier->key.n, verifier->words);
  sg_hash_init(&hasher);
  sg_hash_update(&hasher, c, SG_DIGEST_BYTES);
  sg_hash_update(&hasher, n, verifier->bytes);
  sg_hash_number(&hasher, design == SG_LMRS_LONG ? 0 : verifier->key.e, 4);
  sg_hash_update(&hasher, message.data, message.length);
  sg_hash_finish(next, &hasher);
}

/* c_0 to c_n. Every modulus must have *k bytes, which the first sets if that is 0. */
static sg_error chain_path(digest *c, size_t *k, uint32_t design, const sg_aggregate_path *path) {
  SG_REQUIRE(design <= SG_LMRS_LONG, "there is no such sequential aggregate");
  SG_REQUIRE(path->hop_count <= SG_SEQUENTIAL_MAX_SIGNERS, too_long);
  memset(c[0], 0, SG_DIGEST_BYTES);
  for (size_t i = 0; i < path->hop_count; i++) {
    sg_rsa_verifier verifier;
    SG_TRY(sg_rsa_open_public(&verifier, path->hops[i].public_key));
    if (*k == 0) *k = verifier.bytes;
    SG_REQUIRE(verifier.bytes == *k, "all moduli on a path must have the same size");
    chain_hop(c[i + 1], c[i], design, &verifier, path->hops[i].message);
  }
  return NULL;
}

static void start(sg_hasher *hasher, uint32_t role, const uint8_t *value) {
  sg_hash_init(hasher);
  sg_hash_number(hasher, role, 1);
  sg_hash_update(hasher, value, SG_DIGEST_BYTES);
}

/* The two xors. Each is its own inverse, so verifying runs them in the opposite order. */

static void mix_h(uint8_t *state, uint32_t design, const digest c, size_t k) {
  if (design != SG_NEVEN) return;
  digest mask;
  sg_hasher hasher;
  start(&hasher, 0, c);
  sg_hash_update(&hasher, state, k);
  sg_hash_finish(mask, &hasher);
  sg_xor(state + k, mask, sizeof mask);
}

static void mix_x(uint8_t *state, uint32_t design, const digest c, const sg_rsa_verifier *verifier) {
  uint8_t mask[SG_MAX_BYTES];
  sg_hasher hasher;
  start(&hasher, design == SG_NEVEN, design == SG_NEVEN ? state + verifier->bytes : c);
  sg_rsa_fdh(mask, &hasher, verifier);
  sg_xor(state, mask, verifier->bytes);
}

static sg_check check_form(uint32_t design, const sg_aggregate_path *path, size_t k) {
  if (path->hop_count == 0) return path->signature.length == 0 ? SG_OK : SG_BAD_LENGTH;
  return sg_carried_form(path, sg_sequential_bytes(design, k, path->hop_count));
}

sg_error sg_sequential_extend(sg_buffer aggregate, uint32_t design, sg_bytes private_key,
                              sg_aggregate_path before, sg_bytes message) {
  sg_rsa_signer signer;
  digest chain[SG_SEQUENTIAL_MAX_SIGNERS + 1], c;
  SG_TRY(sg_rsa_open_private(&signer, private_key));
  size_t k = signer.verifier.bytes;
  const size_t i = before.hop_count;
  SG_REQUIRE(i < SG_SEQUENTIAL_MAX_SIGNERS, too_long);
  SG_TRY(chain_path(chain, &k, design, &before));
  SG_REQUIRE(check_form(design, &before, k) == SG_OK,
             "the aggregate must fit its number of signers, with its top bit and padding clear");
  SG_TRY(sg_require_output(aggregate, 1, sg_sequential_bytes(design, k, i + 1)));

  uint8_t *state = aggregate.data;
  memset(state, 0, aggregate.length);
  sg_copy(state, before.signature.data, before.signature.length);
  chain_hop(c, chain[i], design, &signer.verifier, message);
  mix_h(state, design, c, k);
  mix_x(state, design, c, &signer.verifier);
  SG_TRY((design == SG_LMRS_LONG ? sg_long_invert : sg_rsa_invert)(state, state, &signer));
  state[state_bytes(design, k) + i / 8] |= (uint8_t)((state[0] & 0x80) >> i % 8);
  state[0] &= 0x7f;
  return NULL;
}

/* Undoes signer i's step. */
static sg_check peel(uint8_t *state, const uint8_t *bits, size_t i, uint32_t design, const digest c,
                     const sg_rsa_verifier *verifier) {
  sg_permutation *forward = design == SG_LMRS_LONG ? sg_long_forward : sg_rsa_forward;
  const sg_check check = sg_carried_undo(state, bits, i, forward, verifier);
  if (check != SG_OK) return check;
  mix_x(state, design, c, verifier);
  mix_h(state, design, c, verifier->bytes);
  return SG_OK;
}

static sg_error verify(sg_check *check, uint32_t design, const sg_aggregate_path *path) {
  static const uint8_t zeros[SG_MAX_BYTES + SG_DIGEST_BYTES];
  uint8_t state[sizeof zeros];
  digest chain[SG_SEQUENTIAL_MAX_SIGNERS + 1];
  size_t k = 0;
  SG_TRY(chain_path(chain, &k, design, path));
  *check = path->hop_count == 0 ? SG_EMPTY_PATH : check_form(design, path, k);
  if (*check != SG_OK) return NULL;

  const size_t length = state_bytes(design, k);
  memcpy(state, path->signature.data, length);
  for (size_t i = path->hop_count; i-- > 0 && *check == SG_OK;) {
    sg_rsa_verifier verifier;
    SG_TRY(sg_rsa_open_public(&verifier, path->hops[i].public_key));
    *check = peel(state, path->signature.data + length, i, design, chain[i + 1], &verifier);
  }
  if (*check == SG_OK && memcmp(state, zeros, length) != 0) *check = SG_BAD_EQUATION;
  return NULL;
}

sg_error sg_sequential_verify(sg_buffer checks, uint32_t design, const sg_aggregate_path *items,
                              size_t count) {
  SG_TRY(sg_require_output(checks, count, 1));
  for (size_t i = 0; i < count; i++) {
    sg_check check;
    SG_TRY(verify(&check, design, &items[i]));
    checks.data[i] = (uint8_t)check;
  }
  return NULL;
}
