/* The subgroup of order q in the numbers modulo DSA's prime p. */
#include "ec/group.h"

#define WORDS (SG_MAX_ELEMENT_BYTES / 4)

static bool tabulate(uint8_t *table, const uint8_t *element, const sg_group *group) {
  sg_words y, last;
  sg_moduli m;
  sg_words_from_bytes(y, element, WORDS);
  sg_words_sub(last, group->prime, sg_one, WORDS);
  if (!sg_words_less(sg_one, y, WORDS) || !sg_words_less(y, last, WORDS)) return false;
  sg_moduli_init(&m, group->prime, group->prime, WORDS);
  sg_power_table(table, y, SG_SCALAR_WORDS, &m);
  return true;
}

static bool combine(uint8_t *element, const sg_term *terms, size_t count, const sg_group *group) {
  sg_words product;
  sg_moduli m;
  sg_moduli_init(&m, group->prime, group->prime, WORDS);
  sg_power_product_var(product, terms, count, SG_SCALAR_WORDS, &m);
  if (sg_words_equal(product, sg_one, WORDS)) return false;
  sg_words_to_bytes(element, product, WORDS);
  return true;
}

const sg_group_kind sg_modular_kind = {SG_POWER_TABLE_BYTES(SG_MAX_ELEMENT_BYTES), tabulate, combine};
