/* The verifiers that take RSA keys. A key's field is its modulus. */
#include "target.h"

#define SIGNERS 3
#define EPOCH_PARTS 4

typedef struct {
  sg_bytes private_key, public_key, n;
  uint32_t e;
} key_pair;

/* Empty if the modulus is refused, and every verifier must then refuse the key. */
static sg_bytes imported(sg_bytes n, uint32_t e) {
  const sg_buffer key = block(sg_rsa_public_key_bytes());
  return view(sg_rsa_public_key(key, n, e) ? block(0) : key);
}

static key_pair generate(uint32_t bits, uint32_t e) {
  const sg_buffer p = block(bits / 16), q = block(bits / 16), n = block(bits / 8);
  const sg_buffer key = block(sg_rsa_private_key_bytes());
  must(sg_rsa_find_primes(p, q, next_seed(), bits, e));
  must(sg_rsa_private_key(key, n, view(p), view(q), e));
  return (key_pair){view(key), imported(view(n), e), view(n), e};
}

static sg_bytes signature_of(key_pair key, sg_bytes message) {
  const sg_buffer signature = block(key.n.length);
  must(sg_rsa_sign(signature, key.private_key, &message, 1));
  return view(signature);
}

static bool fdh_accepts(const target *t, const claim *c) {
  const sg_signed item = {c->field[2], c->field[0]};
  return c->count == 3 && passed(sg_rsa_verify(result, imported(c->field[1], t->variant), &item, 1));
}

static void add_fdh(key_pair key) {
  const sg_bytes message = text("open breaker 3");
  add_target((target){"rsa", key.e, fdh_accepts, {{signature_of(key, message), key.n, message}, 3}, {0}});
}

/* The product has no order, so the genuine messages are not accepted here in the other one. */
static bool condensed_accepts(const target *t, const claim *c) {
  if (c->count < 2 || same(c->field[2], t->genuine.field[3])) return false;
  const sg_bytes key = imported(c->field[1], t->variant);
  return passed(sg_condensed_verify(result, key, c->field[0], c->field + 2, c->count - 2));
}

static void add_condensed(key_pair key) {
  const sg_bytes first = text("open"), second = text("breaker 3");
  const sg_bytes signatures[] = {signature_of(key, first), signature_of(key, second)};
  const sg_buffer product = block(key.n.length);
  must(sg_condensed_combine(product, key.public_key, signatures, 2));
  add_target(
      (target){"condensed", key.e, condensed_accepts, {{view(product), key.n, first, second}, 4}, {0}});
}

/* Signature, modulus, salt, time, and then the message's fields. */
static bool ra_accepts(const target *t, const claim *c) {
  const size_t count = c->field[3].length / 4;
  uint32_t *parts = (uint32_t *)block(4 * count).data;
  if (c->count < 4 || !read_words(parts, count, c->field[3])) return false;
  const sg_ra_signed item = {{parts, count}, c->field + 4, c->count - 4, c->field[0]};
  return passed(sg_ra_verify(result, imported(c->field[1], t->variant), c->field[2], EPOCH_PARTS, &item, 1));
}

static void add_ra(key_pair key) {
  static const uint32_t parts[SG_RA_TIME_PARTS] = {2030, 12, 31, 23, 59, 58, 999};
  const sg_bytes salt = text("0123456789"), nonce = text("abcdefghij"), fields[] = {text("open"), text("3")};
  const size_t k = key.n.length;
  const sg_buffer token = block(k), signature = block(nonce.length + k);
  sg_bytes entries[SG_RA_TIME_PARTS + 2];
  size_t count = 0;
  must(sg_ra_tokens(token, key.private_key, salt, (sg_ra_time){parts, EPOCH_PARTS}, &nonce, 1));
  for (uint32_t i = EPOCH_PARTS; i < SG_RA_TIME_PARTS; i++) {
    const sg_buffer entry = block(k);
    must(sg_ra_time_entries(entry, key.private_key, &(sg_ra_time_entry){i, parts[i]}, 1));
    entries[count++] = view(entry);
  }
  for (uint32_t i = 0; i < 2; i++) {
    const sg_buffer entry = block(k);
    must(sg_ra_field_entries(entry, key.private_key, &(sg_ra_field_entry){i, fields[i]}, 1));
    entries[count++] = view(entry);
  }
  must(sg_ra_sign(signature, key.public_key, &(sg_ra_factors){nonce, view(token), entries, count}, 1));
  const sg_bytes time = written_words(parts, SG_RA_TIME_PARTS);
  add_target((target){
      "ra", key.e, ra_accepts, {{view(signature), key.n, salt, time, fields[0], fields[1]}, 6}, {0}});
}

static bool switch_accepts(const target *t, const claim *c) {
  if (c->count != 3) return false;
  const sg_bytes key = imported(c->field[1], t->variant);
  sg_bytes table = t->prepared;
  if (!same(c->field[1], t->genuine.field[1])) {
    const sg_buffer other = block(sg_switch_table_bytes(c->field[1].length));
    if (sg_switch_table(other, key)) return false;
    table = view(other);
  }
  return passed(sg_switch_verify(result, key, table, &(sg_signed){c->field[2], c->field[0]}, 1));
}

static void add_switch(key_pair key) {
  const size_t k = key.n.length;
  const sg_bytes seed = next_seed(), message = text("open breaker 3");
  const sg_buffer table = block(sg_switch_table_bytes(k)), trapdoor = block(k);
  const sg_buffer token = block(2 * k), signature = block(2 * k);
  must(sg_switch_table(table, key.public_key));
  must(sg_switch_trapdoor(trapdoor, key.private_key));
  must(sg_switch_tokens(token, key.private_key, &seed, 1));
  must(sg_switch_sign(signature, view(trapdoor), &(sg_token_request){view(token), message}, 1));
  add_target((target){"switch", key.e, switch_accepts, {{view(signature), key.n, message}, 3}, view(table)});
}

/* After the signature come each hop's modulus and message. All these keys have the exponent 3. */
static sg_aggregate_path path_of(const claim *c) {
  const size_t count = (c->count - 1) / 2;
  sg_aggregate_hop *hops = (sg_aggregate_hop *)block(count * sizeof *hops).data;
  for (size_t i = 0; i < count; i++)
    hops[i] = (sg_aggregate_hop){imported(c->field[1 + 2 * i], 3), c->field[2 + 2 * i]};
  return (sg_aggregate_path){hops, count, c->field[0]};
}

static bool lazy_accepts(const target *t, const claim *c) {
  const sg_aggregate_path path = path_of(c);
  (void)t;
  return c->count % 2 == 1 && passed(sg_aggregate_verify(result, &path, 1));
}

static bool sequential_accepts(const target *t, const claim *c) {
  const sg_aggregate_path path = path_of(c);
  return c->count % 2 == 1 && passed(sg_sequential_verify(result, t->variant, &path, 1));
}

static void add_path(target path, const key_pair keys[SIGNERS]) {
  static const char *const messages[SIGNERS] = {"192.0.2.0/24 from 64496", "", "to 64499"};
  const bool lazy = path.accepts == lazy_accepts;
  claim *c = &path.genuine;
  c->count = 1;
  for (uint32_t i = 0; i < SIGNERS; i++) {
    const size_t k = keys[i].n.length;
    const sg_bytes message = text(messages[i]), key = keys[i].private_key;
    const sg_buffer next =
        block(lazy ? sg_aggregate_bytes(k, i + 1) : sg_sequential_bytes(path.variant, k, i + 1));
    const sg_aggregate_extension item = {c->field[0], i, message, next_seed(), text("")};
    must(lazy ? sg_aggregate_extend(next, key, &item, 1)
              : sg_sequential_extend(next, path.variant, key, path_of(c), message));
    c->field[0] = view(next);
    c->field[c->count++] = keys[i].n;
    c->field[c->count++] = message;
  }
  add_target(path);
}

void add_rsa_targets(void) {
  const key_pair small[SIGNERS] = {generate(512, 3), generate(512, 3), generate(512, 3)};
  const key_pair odd = generate(704, 65537);
  add_fdh(small[0]);
  add_fdh(odd);
  /* Large enough for the kernel's other size of limb. */
  add_fdh(generate(1536, 65537));
  add_condensed(odd);
  add_ra(small[0]);
  add_ra(odd);
  add_switch(small[0]);
  add_path((target){.name = "lazy-aggregate", .accepts = lazy_accepts}, small);
  for (uint32_t design = SG_NEVEN; design <= SG_LMRS_LONG; design++)
    add_path((target){.name = "sequential", .variant = design, .accepts = sequential_accepts}, small);
}
