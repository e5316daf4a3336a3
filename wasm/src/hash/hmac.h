/* HMAC-SHA256 (RFC 2104). Start it, absorb the message into `inner`, and finish it. */
#ifndef SG_HMAC_H
#define SG_HMAC_H

#include "hash/sha256.h"

typedef struct {
  sg_hasher inner, outer;
} sg_hmac_state;

void sg_hmac_init(sg_hmac_state *state, sg_bytes key);
void sg_hmac_finish(uint8_t *tag, sg_hmac_state *state);

#endif
