/* Tooth j is base^(2^(j columns)). A lane's entry i is the product of its teeth at the set bits of i, in
 * Montgomery form. Entries are kept as words, because each lane takes a different one. */
#include "bignum/power_table.h"
#include "bignum/division.h"

static size_t columns_for(size_t exponent_words) {
  return (32 * exponent_words + 2 * SG_LANE_TEETH - 1) / (2 * SG_LANE_TEETH);
}

static size_t entry_offset(size_t lane, size_t index, const sg_moduli *m) {
  return 4 * m->words * (2 * index + lane);
}

static void load_entries(sg_pair *out, const uint8_t *table, const size_t index[2], const sg_moduli *m) {
  sg_words x[2];
  for (size_t lane = 0; lane < 2; lane++)
    memcpy(x[lane], table + entry_offset(lane, index[lane], m), 4 * m->words);
  sg_pair_load(out, x[0], x[1], m);
}

static void store_entries(uint8_t *table, size_t index, const sg_pair *entries, const sg_moduli *m) {
  sg_words x[2];
  sg_pair_store(x[0], x[1], entries, m);
  for (size_t lane = 0; lane < 2; lane++) memcpy(table + entry_offset(lane, index, m), x[lane], 4 * m->words);
}

static void square_repeatedly(sg_pair *x, size_t times, const sg_moduli *m) {
  while (times-- > 0) sg_pair_sqr(x, x, m);
}

void sg_power_table(uint8_t *table, const uint32_t *base, size_t exponent_words, const sg_moduli *m) {
  const size_t columns = columns_for(exponent_words);
  sg_pair radix_squared, tooth, entry;
  sg_words upper;
  sg_pair_radix_squared(&radix_squared, m);
  sg_pair_load(&entry, sg_one, sg_one, m);
  sg_pair_mul(&entry, &entry, &radix_squared, m);
  store_entries(table, 0, &entry, m);

  sg_pair_load(&tooth, base, base, m);
  sg_pair_mul(&tooth, &tooth, &radix_squared, m);
  square_repeatedly(&tooth, SG_LANE_TEETH * columns, m);
  sg_pair_leave(upper, upper, &tooth, m);
  sg_pair_load(&tooth, base, upper, m);
  sg_pair_mul(&tooth, &tooth, &radix_squared, m);
  for (size_t bit = 1; bit < 1 << SG_LANE_TEETH; bit *= 2) {
    if (bit > 1) square_repeatedly(&tooth, columns, m);
    for (size_t i = 0; i < bit; i++) {
      load_entries(&entry, table, (size_t[2]){i, i}, m);
      sg_pair_mul(&entry, &entry, &tooth, m);
      store_entries(table, bit + i, &entry, m);
    }
  }
}

void sg_power_product_var(uint32_t *out, const sg_term *terms, size_t count, size_t exponent_words,
                          const sg_moduli *m) {
  const size_t columns = columns_for(exponent_words);
  sg_pair product, factor;
  load_entries(&product, terms[0].table, (size_t[2]){0, 0}, m);
  for (size_t column = columns; column-- > 0;) {
    sg_pair_sqr(&product, &product, m);
    for (size_t i = 0; i < count; i++) {
      size_t index[2] = {0, 0};
      for (size_t j = 0; j < 2 * SG_LANE_TEETH; j++)
        index[j / SG_LANE_TEETH] |= sg_bit(terms[i].exponent, j * columns + column, exponent_words)
                                    << j % SG_LANE_TEETH;
      load_entries(&factor, terms[i].table, index, m);
      sg_pair_mul(&product, &product, &factor, m);
    }
  }
  /* One lane's result in plain form, times the other's in Montgomery form, is plain. */
  sg_words lower, upper;
  sg_pair_leave(lower, upper, &product, m);
  sg_pair_load(&factor, upper, lower, m);
  sg_pair_mul(&product, &product, &factor, m);
  sg_pair_store(out, out, &product, m);
}
