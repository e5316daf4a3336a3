/* Brogle, Goldberg and Reyzin, "Sequential Aggregate Signatures with Lazy Verification from Trapdoor
 * Permutations", Asiacrypt 2012. With prev = 00 for the first signer and 01 || x after it:
 *
 *   h = h xor H(00 || H(n || u32 e) || r || prev || m)
 *   X = (FDH(01 || h) xor x) ^ d;   b is the top bit of X, and x the rest
 *   aggregate = x || h || r_1 ... r_n || b_1 ... b_n, the bits packed from the top and zero-padded
 *
 * Departures: a key enters the hash as its fingerprint; and the first signer's hash takes r before m like the
 * others, where the paper's last check swaps them.
 */
#include "boundary.h"
#include "hash/hmac.h"
#include "schemes/carried_bit.h"

#define R_BYTES 16
#define MAX_SIGNERS 65535

typedef struct {
  uint8_t x[SG_MAX_BYTES], h[SG_DIGEST_BYTES];
} running_state;

static size_t r_offset(size_t k, size_t signer) {
  return k + SG_DIGEST_BYTES + R_BYTES * signer;
}

size_t sg_aggregate_bytes(size_t modulus_bytes, size_t signers) {
  if (signers == 0 || signers > MAX_SIGNERS) return 0;
  return r_offset(modulus_bytes, signers) + (signers + 7) / 8;
}

static void read_state(running_state *state, const uint8_t *aggregate, size_t k) {
  memcpy(state->x, aggregate, k);
  memcpy(state->h, aggregate + k, SG_DIGEST_BYTES);
}

static void fingerprint(uint8_t *out, const sg_rsa_verifier *verifier) {
  uint8_t key[SG_MAX_BYTES + 4];
  sg_words_to_bytes(key, verifier->key.n, verifier->words);
  sg_write_u32(key + verifier->bytes, verifier->key.e);
  sg_hash(out, key, verifier->bytes + 4);
}

/* The two xors. Each is its own inverse, so verifying runs them in the opposite order. */

static void mix_h(running_state *state, bool first, const uint8_t *r, sg_bytes m,
                  const sg_rsa_verifier *verifier) {
  uint8_t digest[SG_DIGEST_BYTES];
  sg_hasher hasher;
  fingerprint(digest, verifier);
  sg_hash_init(&hasher);
  sg_hash_number(&hasher, 0, 1);
  sg_hash_update(&hasher, digest, sizeof digest);
  sg_hash_update(&hasher, r, R_BYTES);
  sg_hash_number(&hasher, !first, 1);
  if (!first) sg_hash_update(&hasher, state->x, verifier->bytes);
  sg_hash_update(&hasher, m.data, m.length);
  sg_hash_finish(digest, &hasher);
  sg_xor(state->h, digest, sizeof digest);
}

static void mix_x(running_state *state, const sg_rsa_verifier *verifier) {
  uint8_t mask[SG_MAX_BYTES];
  sg_hasher hasher;
  sg_hash_init(&hasher);
  sg_hash_number(&hasher, 1, 1);
  sg_hash_update(&hasher, state->h, SG_DIGEST_BYTES);
  sg_rsa_fdh(mask, &hasher, verifier);
  sg_xor(state->x, mask, verifier->bytes);
}

/* The given r, or the start of HMAC(seed, (00 for the first signer, else 01 || h || x) || m). */
static sg_error choose_r(uint8_t *r, const sg_aggregate_extension *item, const running_state *state,
                         size_t k) {
  if (item->prf_seed.length == 0 && item->r.length == R_BYTES) {
    memcpy(r, item->r.data, R_BYTES);
    return NULL;
  }
  SG_REQUIRE(item->prf_seed.length == SG_SEED_BYTES && item->r.length == 0,
             "the randomness must be a PRF seed of 32 bytes or an r of 16");
  uint8_t tag[SG_DIGEST_BYTES];
  sg_hmac_state prf;
  sg_hmac_init(&prf, item->prf_seed);
  sg_hash_number(&prf.inner, item->signers > 0, 1);
  if (item->signers > 0) {
    sg_hash_update(&prf.inner, state->h, SG_DIGEST_BYTES);
    sg_hash_update(&prf.inner, state->x, k);
  }
  sg_hash_update(&prf.inner, item->message.data, item->message.length);
  sg_hmac_finish(tag, &prf);
  memcpy(r, tag, R_BYTES);
  return NULL;
}

static sg_error extend(sg_buffer *rest, const sg_aggregate_extension *item, const sg_rsa_signer *signer) {
  const size_t k = signer->verifier.bytes, before = item->signers;
  const uint8_t *old = item->aggregate.data;
  uint8_t *out;
  SG_REQUIRE(before < MAX_SIGNERS, "an aggregate holds at most 65535 signers");
  SG_REQUIRE(item->aggregate.length == sg_aggregate_bytes(k, before),
             "the aggregate has the wrong length for its number of signers");
  SG_TRY(sg_take_output(&out, rest, sg_aggregate_bytes(k, before + 1)));

  running_state state = {0};
  uint8_t *r = out + r_offset(k, before), *bits = r + R_BYTES;
  bits[before / 8] = 0;
  if (before > 0) {
    SG_REQUIRE(!(old[0] & 0x80), "the aggregate's x must have its top bit clear");
    read_state(&state, old, k);
    memcpy(out + r_offset(k, 0), old + r_offset(k, 0), R_BYTES * before);
    memcpy(bits, old + r_offset(k, before), (before + 7) / 8);
  }
  SG_TRY(choose_r(r, item, &state, k));
  mix_h(&state, before == 0, r, item->message, &signer->verifier);
  mix_x(&state, &signer->verifier);
  SG_TRY(sg_rsa_invert(out, state.x, signer));
  bits[before / 8] = (uint8_t)((bits[before / 8] & ~(0x80 >> before % 8)) | (out[0] & 0x80) >> before % 8);
  out[0] &= 0x7f;
  memcpy(out + k, state.h, SG_DIGEST_BYTES);
  return NULL;
}

sg_error sg_aggregate_extend(sg_buffer aggregates, sg_bytes private_key, const sg_aggregate_extension *items,
                             size_t count) {
  sg_rsa_signer signer;
  SG_TRY(sg_rsa_open_private(&signer, private_key));
  for (size_t i = 0; i < count; i++) SG_TRY(extend(&aggregates, &items[i], &signer));
  return sg_require_used_up(aggregates);
}

/* Undoes signer i's step. */
static sg_check peel(running_state *state, const sg_aggregate_path *path, size_t i,
                     const sg_rsa_verifier *verifier) {
  const size_t k = verifier->bytes;
  const uint8_t *bits = path->signature.data + r_offset(k, path->hop_count);
  const sg_check check = sg_carried_undo(state->x, bits, i, sg_rsa_forward, verifier);
  if (check != SG_OK) return check;
  mix_x(state, verifier);
  mix_h(state, i == 0, path->signature.data + r_offset(k, i), path->hops[i].message, verifier);
  return SG_OK;
}

/* Opens every key even after a failed check, so that misuse does not depend on the signature. */
static sg_error verify(sg_check *check, const sg_aggregate_path *path) {
  static const running_state zero;
  running_state state = zero;
  size_t k = 0;
  SG_REQUIRE(path->hop_count <= MAX_SIGNERS, "an aggregate holds at most 65535 signers");
  *check = SG_EMPTY_PATH;
  for (size_t i = path->hop_count; i-- > 0;) {
    sg_rsa_verifier verifier;
    SG_TRY(sg_rsa_open_public(&verifier, path->hops[i].public_key));
    if (k == 0) {
      k = verifier.bytes;
      *check = sg_carried_form(path, sg_aggregate_bytes(k, path->hop_count));
      if (*check == SG_OK) read_state(&state, path->signature.data, k);
    }
    SG_REQUIRE(verifier.bytes == k, "all moduli on a path must have the same size");
    if (*check == SG_OK) *check = peel(&state, path, i, &verifier);
  }
  if (*check == SG_OK && memcmp(&state, &zero, sizeof state) != 0) *check = SG_BAD_EQUATION;
  return NULL;
}

sg_error sg_aggregate_verify(sg_buffer checks, const sg_aggregate_path *items, size_t count) {
  SG_TRY(sg_require_output(checks, count, 1));
  for (size_t i = 0; i < count; i++) {
    sg_check check;
    SG_TRY(verify(&check, &items[i]));
    checks.data[i] = (uint8_t)check;
  }
  return NULL;
}
