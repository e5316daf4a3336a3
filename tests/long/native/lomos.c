#include "check.h"

typedef struct {
  sg_bytes tree, root;
  uint32_t height;
} planted;

static planted plant(uint32_t height) {
  sg_buffer tree = buffer(sg_lomos_tree_bytes(height)), root = buffer(32);
  CHECK(sg_lomos_tree(buffer(tree.length - 1), root, noise(32), height));
  CHECK(sg_lomos_tree(tree, buffer(31), noise(32), height));
  SUCCEEDS(sg_lomos_tree(tree, root, noise(32), height));
  return (planted){view(tree), view(root), height};
}

static sg_bits random_bits(uint32_t length) {
  sg_buffer bytes = buffer((length + 7) / 8);
  for (uint32_t i = 0; i < length; i++) bytes.data[i / 8] |= (uint8_t)((random_word() >> 24 & 0x80) >> i % 8);
  return (sg_bits){view(bytes), length};
}

static uint8_t verify(planted p, sg_bits message, sg_bytes proof) {
  sg_buffer checks = buffer(1);
  SUCCEEDS(sg_lomos_verify(checks, p.root, p.height, &(sg_lomos_proved){message, proof}, 1));
  return checks.data[0];
}

static void check_range(planted p, uint32_t offset, uint32_t length) {
  sg_lomos_placed item = {offset, random_bits(length)};
  sg_buffer out = buffer(sg_lomos_proof_bytes(p.height, offset, length));
  CHECK(sg_lomos_prove(buffer(out.length - 1), p.tree, p.height, &item, 1));
  CHECK(sg_lomos_prove(out, p.tree, p.height + 1, &item, 1));
  SUCCEEDS(sg_lomos_prove(out, p.tree, p.height, &item, 1));
  sg_bytes proof = view(out);
  CHECK(verify(p, item.message, proof) == SG_OK);
  CHECK(verify(p, (sg_bits){flipped(item.message.bytes, length - 1), length}, proof) == SG_BAD_ROOT);
  CHECK(verify(p, item.message, flipped(proof, random_word() % 32)) != SG_OK);
  CHECK(verify(p, item.message, resized(proof, random_word() % proof.length)) == SG_BAD_LENGTH);
  CHECK(verify(p, item.message, resized(proof, random_word() % 4)) == SG_BAD_LENGTH);
}

void check_lomos(void) {
  for (uint32_t height = 2; height <= 6; height++) {
    planted p = plant(height);
    for (uint32_t offset = 0; offset < 1u << height; offset++)
      for (uint32_t length = 1; offset + length + 2 <= 1u << height; length++) check_range(p, offset, length);
  }
  planted tallest = plant(18);
  for (uint32_t length = 254; length <= 258; length++)
    for (uint32_t gap = 0; gap < 4; gap++) {
      check_range(tallest, gap, length);
      check_range(tallest, (1u << 18) - 258 - gap, length);
    }
}
