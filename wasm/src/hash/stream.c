#include "hash/stream.h"
#include "boundary.h"
#include <string.h>

sg_error sg_stream_open(sg_stream *stream, const char *purpose, sg_bytes seed) {
  SG_REQUIRE(seed.length == SG_SEED_BYTES, "a seed must have 32 bytes");
  sg_hash_init(&stream->prefix);
  sg_hash_update(&stream->prefix, (const uint8_t *)purpose, strlen(purpose) + 1);
  sg_hash_update(&stream->prefix, seed.data, seed.length);
  stream->reads = 0;
  return NULL;
}

void sg_stream_read(uint8_t *out, size_t length, sg_stream *stream) {
  sg_hasher hasher = stream->prefix;
  sg_hash_number(&hasher, stream->reads++, 4);
  sg_hash_expand(out, length, &hasher);
}
