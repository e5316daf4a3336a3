/* Pseudorandom bytes from a seed. Read i is MGF1(purpose || 00 || seed || u32 i), so one seed can serve
 * several purposes. */
#ifndef SG_STREAM_H
#define SG_STREAM_H

#include "hash/sha256.h"

typedef struct {
  sg_hasher prefix;
  uint32_t reads;
} sg_stream;

/* Checks the seed's length. */
sg_error sg_stream_open(sg_stream *stream, const char *purpose, sg_bytes seed);
void sg_stream_read(uint8_t *out, size_t length, sg_stream *stream);

#endif
