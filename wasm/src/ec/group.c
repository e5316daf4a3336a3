#include "ec/group.h"

void sg_read_number(uint32_t *out, size_t words, const uint8_t *in, size_t length) {
  memset(out, 0, 4 * words);
  for (size_t i = 0; i < length; i++) out[i / 4] |= (uint32_t)in[length - 1 - i] << 8 * (i % 4);
}

void sg_write_number(uint8_t *out, size_t length, const uint32_t *in) {
  for (size_t i = 0; i < length; i++) out[length - 1 - i] = (uint8_t)(in[i / 4] >> 8 * (i % 4));
}

/* Into words that are all 0. */
static void read_hex(uint32_t *out, const char *hex) {
  for (size_t i = strlen(hex); i-- > 0; hex++)
    out[i / 8] |= (uint32_t)(*hex <= '9' ? *hex - '0' : *hex - 'a' + 10) << 4 * (i % 8);
}

static void hex_to_bytes(uint8_t *out, size_t length, const char *hex) {
  sg_words number = {0};
  read_hex(number, hex);
  sg_write_number(out, length, number);
}

static void fill(sg_group *group, const sg_group_definition *defined) {
  const size_t length = defined->field_bytes;
  uint8_t generator[SG_MAX_ELEMENT_BYTES] = {4};
  group->defined = defined;
  read_hex(group->order, defined->order);
  group->order_words = (strlen(defined->order) + 7) / 8;
  group->order_bits = 32 * group->order_words - (size_t)__builtin_clz(group->order[group->order_words - 1]);
  if (defined->law) {
    group->element_bytes = 1 + 2 * length;
    read_hex(group->a.word, defined->a);
    read_hex(group->b.word, defined->b);
    hex_to_bytes(generator + 1, length, defined->x);
    hex_to_bytes(generator + 1 + length, length, defined->y);
  } else {
    group->element_bytes = length;
    read_hex(group->prime, defined->a);
    hex_to_bytes(generator, length, defined->x);
  }
  defined->kind->tabulate(group->generator, generator, group);
}

const sg_group *sg_group_open(uint32_t id) {
  static sg_group groups[SG_GROUPS];
  if (id >= SG_GROUPS) return NULL;
  if (!groups[id].defined) fill(&groups[id], &sg_group_definitions[id]);
  return &groups[id];
}
