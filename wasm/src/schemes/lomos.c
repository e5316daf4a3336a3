/* LoMoS's tri-leaf tree: Esiner et al., "LoMoS: Less-Online/More-Offline Signatures for Extremely
 * Time-Critical Systems", IEEE Transactions on Smart Grid 2022.
 *
 *   leaf  = H(H(n0) || H(n1) || H(nB)),   node = H(left || right)
 *   word  = BREAK, the message's bits, BREAK, on consecutive leaves from the offset
 *   proof = u32 offset || per leaf, the nonce of its symbol and the hashes of the other two
 *                      || per level, the range's left sibling if it has one, then its right one
 *
 * Departures: the verifier hashes each leaf's three digests and climbs all the way to the root, which the
 * paper's Algorithm 3 omits; and a message of 256 bits is hashed like a longer one, so that a digest cannot
 * pass for a message.
 */
#include "boundary.h"
#include "bytes.h"
#include "hash/stream.h"

#define MIN_HEIGHT 2
#define MAX_HEIGHT 18
#define BREAK 2
#define SYMBOLS 3
#define DIGEST_BITS (8 * SG_DIGEST_BYTES)
#define MAX_WORD (DIGEST_BITS + 2)
#define OFFSET_BYTES 4
#define VALUE_BYTES ((size_t)SG_DIGEST_BYTES)
#define LEAF_BYTES (SYMBOLS * VALUE_BYTES)

/* A tree is its nonces, then their hashes, then its nodes: node 1 is the root, and node i has the children 2i
 * and 2i + 1. */

static size_t hashes_at(uint32_t height) {
  return LEAF_BYTES << height;
}

static size_t node_at(uint32_t height, size_t node) {
  return 2 * hashes_at(height) + node * VALUE_BYTES;
}

static sg_error check_height(uint32_t height) {
  SG_REQUIRE(height >= MIN_HEIGHT && height <= MAX_HEIGHT, "a tree's height must be 2 to 18");
  return NULL;
}

size_t sg_lomos_tree_bytes(uint32_t height) {
  return check_height(height) ? 0 : node_at(height, (size_t)2 << height);
}

sg_error sg_lomos_tree(sg_buffer tree, sg_buffer root, sg_bytes seed, uint32_t height) {
  sg_stream stream;
  SG_TRY(check_height(height));
  SG_TRY(sg_stream_open(&stream, "lomos", seed));
  SG_TRY(sg_require_output(tree, 1, sg_lomos_tree_bytes(height)));
  SG_TRY(sg_require_output(root, 1, VALUE_BYTES));
  /* Trees of other heights from this seed must share no nonce with this one. */
  sg_hash_number(&stream.prefix, height, 1);

  const size_t leaves = (size_t)1 << height;
  uint8_t *nonces = tree.data, *hashes = tree.data + hashes_at(height);
  sg_stream_read(nonces, leaves * LEAF_BYTES, &stream);
  sg_hash_many(hashes, nonces, VALUE_BYTES, SYMBOLS * leaves);
  sg_hash_many(tree.data + node_at(height, leaves), hashes, LEAF_BYTES, leaves);
  for (size_t width = leaves / 2; width > 0; width /= 2)
    sg_hash_many(tree.data + node_at(height, width), tree.data + node_at(height, 2 * width), 2 * VALUE_BYTES,
                 width);
  memcpy(root.data, tree.data + node_at(height, 1), VALUE_BYTES);
  return NULL;
}

static uint32_t word_length(uint32_t message_bits) {
  return message_bits < DIGEST_BITS ? message_bits + 2 : MAX_WORD;
}

static bool fits(uint32_t height, uint32_t offset, uint32_t message_bits) {
  return (uint64_t)offset + word_length(message_bits) <= 1u << height;
}

size_t sg_lomos_proof_bytes(uint32_t height, uint32_t offset, uint32_t message_bits) {
  if (check_height(height) || message_bits == 0 || !fits(height, offset, message_bits)) return 0;
  uint32_t first = offset, last = offset + word_length(message_bits) - 1;
  size_t siblings = 0;
  for (uint32_t level = 0; level < height; level++, first /= 2, last /= 2)
    siblings += first % 2 + (1 - last % 2);
  return OFFSET_BYTES + word_length(message_bits) * LEAF_BYTES + siblings * VALUE_BYTES;
}

static sg_error check_message(sg_bits message) {
  const uint32_t whole = message.length / 8, spare = message.length % 8;
  SG_REQUIRE(message.bytes.length == whole + (spare > 0),
             "a message must have just enough bytes for its bits");
  SG_REQUIRE(spare == 0 || !(message.bytes.data[whole] & 0xff >> spare),
             "a message's padding bits must be zero");
  return NULL;
}

/* Returns the word's length. */
static size_t spell(uint8_t word[MAX_WORD], sg_bits message) {
  const size_t length = word_length(message.length);
  const uint8_t *bits = message.bytes.data;
  uint8_t digest[SG_DIGEST_BYTES];
  if (message.length >= DIGEST_BITS) {
    sg_hasher hasher;
    sg_hash_init(&hasher);
    sg_hash_number(&hasher, message.length, 4);
    sg_hash_update(&hasher, message.bytes.data, message.bytes.length);
    sg_hash_finish(digest, &hasher);
    bits = digest;
  }
  word[0] = word[length - 1] = BREAK;
  for (size_t i = 0; i < length - 2; i++) word[i + 1] = bits[i / 8] >> (7 - i % 8) & 1;
  return length;
}

static uint8_t *append_value(uint8_t *out, const uint8_t *value) {
  memcpy(out, value, VALUE_BYTES);
  return out + VALUE_BYTES;
}

static void prove(uint8_t *out, const uint8_t *tree, uint32_t height, const sg_lomos_placed *item) {
  uint8_t word[MAX_WORD];
  const size_t length = spell(word, item->message);
  const uint8_t *nonces = tree + item->offset * LEAF_BYTES;
  sg_write_u32(out, item->offset);
  out += OFFSET_BYTES;
  memcpy(out, nonces + hashes_at(height), length * LEAF_BYTES);
  for (size_t i = 0; i < length; i++) {
    size_t revealed = i * LEAF_BYTES + word[i] * VALUE_BYTES;
    memcpy(out + revealed, nonces + revealed, VALUE_BYTES);
  }
  out += length * LEAF_BYTES;
  for (size_t first = (1u << height) + item->offset, last = first + length - 1; first > 1;
       first /= 2, last /= 2) {
    if (first % 2 == 1) out = append_value(out, tree + node_at(height, first - 1));
    if (last % 2 == 0) out = append_value(out, tree + node_at(height, last + 1));
  }
}

sg_error sg_lomos_prove(sg_buffer proofs, sg_bytes tree, uint32_t height, const sg_lomos_placed *items,
                        size_t count) {
  SG_TRY(check_height(height));
  SG_REQUIRE(tree.length == sg_lomos_tree_bytes(height), "this is not a tree of that height");
  for (size_t i = 0; i < count; i++) {
    const sg_lomos_placed *item = &items[i];
    uint8_t *out;
    SG_TRY(check_message(item->message));
    SG_REQUIRE(item->message.length > 0, "a message must have at least one bit");
    SG_REQUIRE(fits(height, item->offset, item->message.length),
               "the message runs past the tree's last leaf");
    SG_TRY(sg_take_output(&out, &proofs, sg_lomos_proof_bytes(height, item->offset, item->message.length)));
    prove(out, tree.data, height, item);
  }
  return sg_require_used_up(proofs);
}

static void hash_leaves(uint8_t *leaves, const uint8_t *values, const uint8_t *word, size_t length) {
  uint8_t nonces[MAX_WORD * VALUE_BYTES], hashes[MAX_WORD * LEAF_BYTES];
  for (size_t i = 0; i < length; i++)
    memcpy(nonces + i * VALUE_BYTES, values + i * LEAF_BYTES + word[i] * VALUE_BYTES, VALUE_BYTES);
  sg_hash_many(leaves, nonces, VALUE_BYTES, length);
  memcpy(hashes, values, length * LEAF_BYTES);
  for (size_t i = 0; i < length; i++)
    memcpy(hashes + i * LEAF_BYTES + word[i] * VALUE_BYTES, leaves + i * VALUE_BYTES, VALUE_BYTES);
  sg_hash_many(leaves, hashes, LEAF_BYTES, length);
}

static sg_check verify(const uint8_t *root, uint32_t height, const sg_lomos_proved *item) {
  if (item->message.length == 0 || item->proof.length < OFFSET_BYTES) return SG_BAD_LENGTH;
  uint32_t first = sg_read_u32(item->proof.data);
  if (!fits(height, first, item->message.length)) return SG_BAD_RANGE;
  if (item->proof.length != sg_lomos_proof_bytes(height, first, item->message.length)) return SG_BAD_LENGTH;

  /* Two rows take turns as children and parents. Each has room for a sibling on either side of its range. */
  uint8_t word[MAX_WORD], rows[2][(MAX_WORD + 2) * VALUE_BYTES];
  size_t width = spell(word, item->message);
  const uint8_t *sibling = item->proof.data + OFFSET_BYTES + width * LEAF_BYTES;
  hash_leaves(rows[0] + VALUE_BYTES, item->proof.data + OFFSET_BYTES, word, width);
  for (uint32_t level = 0; level < height; level++, first /= 2, width /= 2) {
    uint8_t *children = rows[level % 2] + VALUE_BYTES;
    if (first % 2 == 1) {
      children -= VALUE_BYTES;
      width++;
      memcpy(children, sibling, VALUE_BYTES);
      sibling += VALUE_BYTES;
    }
    if (width % 2 == 1) {
      memcpy(children + width++ * VALUE_BYTES, sibling, VALUE_BYTES);
      sibling += VALUE_BYTES;
    }
    sg_hash_many(rows[(level + 1) % 2] + VALUE_BYTES, children, 2 * VALUE_BYTES, width / 2);
  }
  return sg_equal(rows[height % 2] + VALUE_BYTES, root, VALUE_BYTES) ? SG_OK : SG_BAD_ROOT;
}

sg_error sg_lomos_verify(sg_buffer checks, sg_bytes root, uint32_t height, const sg_lomos_proved *items,
                         size_t count) {
  SG_TRY(check_height(height));
  SG_REQUIRE(root.length == VALUE_BYTES, "a root must have 32 bytes");
  SG_TRY(sg_require_output(checks, count, 1));
  for (size_t i = 0; i < count; i++) {
    SG_TRY(check_message(items[i].message));
    checks.data[i] = (uint8_t)verify(root.data, height, &items[i]);
  }
  return NULL;
}
