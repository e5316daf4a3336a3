/* 128-bit vectors in the extension that clang and gcc share: SIMD128 in WebAssembly, and whatever the host
 * has natively. A cast between two of them keeps the bits. */
#ifndef SG_LANES_H
#define SG_LANES_H

#include <stdint.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "casts between vectors assume little-endian lanes");

typedef uint8_t sg_u8x16 __attribute__((vector_size(16)));
typedef uint32_t sg_u32x4 __attribute__((vector_size(16)));
typedef uint64_t sg_u64x2 __attribute__((vector_size(16)));
typedef double sg_f64x2 __attribute__((vector_size(16)));

#define SG_INLINE static inline __attribute__((always_inline))

/* Keeps the compiler from merging what made x with what uses it, where that makes for slower WebAssembly. */
#ifdef __wasm__
#define SG_PIN(x) __asm__ volatile("" : "+r"(x))
#else
#define SG_PIN(x) (void)0
#endif

#endif
