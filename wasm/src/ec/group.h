/* The groups of prime order that DSA runs in: small curves, and a subgroup of the numbers modulo a prime. */
#ifndef SG_GROUP_H
#define SG_GROUP_H

#include "bignum/power_table.h"
#include "sigscope_rivals.h"

#define SG_SCALAR_WORDS 8
#define SG_MAX_ELEMENT_BYTES 384

/* A member of a field, least significant part first and padded with zeros. */
typedef union {
  uint32_t word[8];
  uint64_t limb[4];
} sg_coordinate;

typedef struct sg_group sg_group;
typedef struct sg_curve_law sg_curve_law;
typedef struct sg_binary_field sg_binary_field;

/* What differs between curves and modular groups. Exponents have SG_SCALAR_WORDS words. */
typedef struct {
  size_t table_bytes;
  /* False if the bytes are no element, or one of order 1 or 2. */
  bool (*tabulate)(uint8_t *table, const uint8_t *element, const sg_group *group);
  /* Writes the combination of the terms, unless that is the identity; says whether it did. */
  bool (*combine)(uint8_t *element, const sg_term *terms, size_t count, const sg_group *group);
} sg_group_kind;

extern const sg_group_kind sg_curve_kind, sg_modular_kind;

/* As standards print it: numbers are hexadecimal. A modular group has its prime for `a`, and no b or y. */
typedef struct {
  const sg_group_kind *kind;
  const sg_curve_law *law;
  const sg_binary_field *field;
  size_t field_bytes, scalar_bytes;
  const char *order, *a, *b, *x, *y;
} sg_group_definition;

struct sg_group {
  const sg_group_definition *defined;
  size_t order_bits, order_words, element_bytes;
  uint32_t order[SG_SCALAR_WORDS];
  sg_coordinate a, b;
  sg_words prime;
  uint8_t generator[SG_POWER_TABLE_BYTES(SG_MAX_ELEMENT_BYTES)];
};

extern const sg_group_definition sg_group_definitions[SG_GROUPS];

/* NULL for an unknown id. */
const sg_group *sg_group_open(uint32_t id);

/* Between `length` big-endian bytes, any number of them, and words, of which reading fills `words`. */
void sg_read_number(uint32_t *out, size_t words, const uint8_t *in, size_t length);
void sg_write_number(uint8_t *out, size_t length, const uint32_t *in);

#endif
