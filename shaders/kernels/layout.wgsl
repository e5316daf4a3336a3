// How numbers lie in memory. ../layout.ts is the host's side of this file.
//
// A limb has 13 bits, because WGSL has no product wider than 32. A word holds two limbs, at bits 0 and 16.
// A tile is 20 limbs. A number is `tiles` tiles, least significant first, and R = 2^(260 · tiles) ≥ 256 m.
//
// The words of a number are LANES apart, so the invocations of a workgroup touch adjacent addresses. `numbers`
// starts with the constants, one per lane position; after them each workgroup has `slots` numbers per lane.

const LIMB_BITS = 13u;
const LIMB_MASK = (1u << LIMB_BITS) - 1u;
const DIGIT_BITS = 2u * LIMB_BITS;
const DIGIT_MASK = (1u << DIGIT_BITS) - 1u;
const TILE_WORDS = 10u;
const LANES = 64u;
const TILE_STRIDE = TILE_WORDS * LANES;

// An operand names one of the lane's slots or, from CONSTANT up, one of its modulus's constants.
const QUOTIENT = 0u;
const FIRST_SLOT = 1u;
const CONSTANT = 256u;
const MODULUS = CONSTANT;
const MAX_MODULI = 2u;

struct Batch {
  // The steps that this submission runs.
  first_step: u32,
  end_step: u32,
  // −1/m mod 2^13, for each modulus.
  inverse: vec2u,
  program_length: u32,
  items: u32,
  tiles: u32,
  slots: u32,
  // Each input is `input_size` 32-bit words and fills `input_slots` slots.
  input_size: u32,
  input_slots: u32,
  output_size: u32,
}

@group(0) @binding(0) var<uniform> batch: Batch;
@group(0) @binding(1) var<storage, read_write> numbers: array<u32>;

// One item under one modulus. The modulus is the same across a workgroup.
struct Lane {
  item: u32,
  modulus: u32,
  origin: u32,
}

fn lane_of(id: vec3u, groups: vec3u) -> Lane {
  let group = id.y * groups.x + id.x / LANES;
  return Lane(id.x, id.y, (1u + group * batch.slots) * batch.tiles * TILE_STRIDE + id.x % LANES);
}

fn address(lane: Lane, operand: u32) -> u32 {
  let own = lane.origin + operand * batch.tiles * TILE_STRIDE;
  return select(own, (operand - CONSTANT) * MAX_MODULI + lane.modulus, operand >= CONSTANT);
}

// A digit is the 26-bit value of a word's two limbs.
fn read_digit(number: u32, index: u32) -> u32 {
  let word = numbers[number + index * LANES];
  return (word & LIMB_MASK) | ((word >> 16u) << LIMB_BITS);
}

// Keeps the low 26 bits of `digit`.
fn write_digit(number: u32, index: u32, digit: u32) {
  numbers[number + index * LANES] = (digit & LIMB_MASK) | (((digit >> LIMB_BITS) & LIMB_MASK) << 16u);
}
