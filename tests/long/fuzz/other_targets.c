/* HMAC, LoMoS, and DSA in every group. */
#include "target.h"

/* Not one of the rivals' groups. */
#define P256 SG_GROUPS

/* HMAC pads its key with zeros, so the key is no part of the claim. */
static bool hmac_accepts(const target *t, const claim *c) {
  return c->count == 2 &&
         passed(sg_hmac_verify(result, &(sg_tagged){t->prepared, c->field[1], c->field[0]}, 1));
}

static void add_hmac(void) {
  const sg_keyed item = {next_seed(), text("open breaker 3")};
  const sg_buffer tag = block(SG_DIGEST_BYTES);
  must(sg_hmac(tag, &item, 1));
  add_target((target){"hmac", 0, hmac_accepts, {{view(tag), item.message}, 2}, item.key});
}

/* Proof, root, the height and the number of bits, and the bits. */
static bool lomos_accepts(const target *t, const claim *c) {
  uint32_t sizes[2];
  (void)t;
  if (c->count != 4 || !read_words(sizes, 2, c->field[2])) return false;
  const sg_lomos_proved item = {{c->field[3], sizes[1]}, c->field[0]};
  return passed(sg_lomos_verify(result, c->field[1], sizes[0], &item, 1));
}

static void add_lomos(uint32_t height, uint32_t offset, sg_bits message) {
  const sg_buffer tree = block(sg_lomos_tree_bytes(height)), root = block(SG_DIGEST_BYTES);
  const sg_buffer proof = block(sg_lomos_proof_bytes(height, offset, message.length));
  must(sg_lomos_tree(tree, root, next_seed(), height));
  must(sg_lomos_prove(proof, view(tree), height, &(sg_lomos_placed){offset, message}, 1));
  const sg_bytes sizes = written_words((uint32_t[]){height, message.length}, 2);
  add_target((target){"lomos", 0, lomos_accepts, {{view(proof), view(root), sizes, message.bytes}, 4}, {0}});
}

/* Empty if the element is refused, and the verifier must then refuse the key. */
static sg_bytes imported(uint32_t group, sg_bytes element) {
  const sg_buffer key = block(group == P256 ? sg_p256_public_key_bytes() : sg_dsa_public_key_bytes(group));
  const sg_error error =
      group == P256 ? sg_p256_public_key(key, element) : sg_dsa_public_key(key, group, element);
  return view(error ? block(0) : key);
}

static bool dsa_accepts(const target *t, const claim *c) {
  if (c->count != 3) return false;
  const uint32_t group = t->variant;
  const sg_bytes key = same(c->field[1], t->genuine.field[1]) ? t->prepared : imported(group, c->field[1]);
  const sg_signed item = {c->field[2], c->field[0]};
  return passed(group == P256 ? sg_p256_verify(result, key, &item, 1)
                              : sg_dsa_verify(result, group, key, &item, 1));
}

static void add_dsa(uint32_t group) {
  const size_t half = group == P256 ? SG_P256_SCALAR_BYTES : sg_dsa_scalar_bytes(group);
  const sg_buffer element = block(group == P256 ? SG_P256_POINT_BYTES : sg_dsa_element_bytes(group));
  const sg_buffer d = block(half), token = block(2 * half), signature = block(2 * half);
  const sg_bytes seed = next_seed(), message = text("open breaker 3");
  if (group == P256) {
    must(sg_p256_generate(d, element, next_seed()));
    must(sg_p256_tokens(token, &seed, 1));
    must(sg_p256_sign(signature, view(d), &(sg_token_request){view(token), message}, 1));
  } else {
    must(sg_dsa_generate(d, element, group, next_seed()));
    must(sg_dsa_tokens(token, group, &seed, 1));
    must(sg_dsa_sign(signature, group, view(d), &(sg_token_request){view(token), message}, 1));
  }
  const claim genuine = {{view(signature), view(element), message}, 3};
  add_target(
      (target){group == P256 ? "p256" : "dsa", group, dsa_accepts, genuine, imported(group, view(element))});
}

void add_other_targets(void) {
  add_hmac();
  add_lomos(2, 0, (sg_bits){text("\x80"), 2});
  add_lomos(6, 21, (sg_bits){text("\xa5\x60"), 11});
  for (uint32_t group = 0; group <= P256; group++) add_dsa(group);
}
