// Montgomery multiplication by product scanning over tiles. Only two tiles and 40 columns are live at a time,
// about 80 words at every size, where a whole 2048-bit row would need more registers than a GPU thread has.
//
// Column bound. Between two carries a column takes at most 20 products of a limb and a doubled limb.
// It starts below 2^18: all hold one limb except the top column, which gains up to 2^13 from each of at most 24 tile
// products (a doubled one counts twice) and then moves down. It receives a carry below 2^19. So it stays below
//
//     20 · 2 · (2^13 − 1)^2 + 2^18 + 2^19 = 2,684,485,672 < 2^32.
//
// The worst case is the square of a number whose limbs are all ones. With 14-bit limbs it would overflow.
//
// Loops marked `unroll` are expanded by ../unroll.ts, so that every array index is a constant. The others test at
// the bottom, because SwiftShader runs a body once more, masked, after a test at the top has failed.

alias Tile = array<u32, 20>;
alias Columns = array<u32, 40>;

// The tile's limbs, times 2^shift.
fn load_tile(number: u32, index: u32, shift: u32) -> Tile {
  let at = number + index * TILE_STRIDE;
  var x: Tile;
  for (var w = 0u; w < 10u; w++) { // unroll
    let word = numbers[at + w * LANES] << shift;
    x[2u * w] = word & 0xffffu;
    x[2u * w + 1u] = word >> 16u;
  }
  return x;
}

// Stores the low 20 columns as a tile, and moves the high 20 down.
fn shift_out(t: ptr<function, Columns>, number: u32, index: u32) {
  let at = number + index * TILE_STRIDE;
  for (var w = 0u; w < 10u; w++) { // unroll
    numbers[at + w * LANES] = (*t)[2u * w] | ((*t)[2u * w + 1u] << 16u);
  }
  for (var c = 0u; c < 20u; c++) { // unroll
    (*t)[c] = (*t)[c + 20u];
    (*t)[c + 20u] = 0u;
  }
}

// Adds the high 20 columns of x · y, and the carry into them. The top column keeps its own carry.
fn add_high_half(t: ptr<function, Columns>, x: Tile, y: Tile, carry: u32) {
  var sum = carry;
  for (var c = 0u; c < 19u; c++) { // unroll
    sum += (*t)[20u + c];
    for (var r = c + 1u; r < 20u; r++) { // unroll
      sum += x[r] * y[20u + c - r];
    }
    (*t)[20u + c] = sum & LIMB_MASK;
    sum >>= LIMB_BITS;
  }
  (*t)[39] += sum;
}

// t += x · y.
fn add_product(t: ptr<function, Columns>, x: Tile, y: Tile) {
  var sum = 0u;
  for (var c = 0u; c < 20u; c++) { // unroll
    sum += (*t)[c];
    for (var r = 0u; r < c + 1u; r++) { // unroll
      sum += x[r] * y[c - r];
    }
    (*t)[c] = sum & LIMB_MASK;
    sum >>= LIMB_BITS;
  }
  add_high_half(t, x, y, sum);
}

// t += q · m for the tile q that clears the low 20 columns, which then hold q.
fn add_quotient(t: ptr<function, Columns>, m: Tile, inverse: u32) {
  var q: Tile;
  var sum = 0u;
  for (var c = 0u; c < 20u; c++) { // unroll
    sum += (*t)[c];
    for (var r = 0u; r < c; r++) { // unroll
      sum += q[r] * m[c - r];
    }
    q[c] = (sum * inverse) & LIMB_MASK;
    (*t)[c] = q[c];
    sum = (sum + q[c] * m[0]) >> LIMB_BITS;
  }
  add_high_half(t, q, m, sum);
}

// t += Σ a[i] · b[k − i] + Σ q[i] · m[k − i], the second sum over the tiles of q that are known, i < k.
// A square takes each pair of different tiles once, doubled.
fn add_diagonal(t: ptr<function, Columns>, k: u32, a: u32, b: u32, q: u32, m: u32) {
  let square = a == b;
  let top = batch.tiles - 1u;
  let first = max(k, top) - top;
  let products = select(min(k, top), k / 2u, square) + 1u - first;
  let terms = products + min(k, batch.tiles) - first;
  var term = 0u;
  loop {
    let of_operands = term < products;
    let i = first + select(term - products, term, of_operands);
    let doubled = square & of_operands & (2u * i != k);
    let x = load_tile(select(q, a, of_operands), i, u32(doubled));
    let y = load_tile(select(m, b, of_operands), k - i, 0u);
    add_product(t, x, y);
    continuing {
      term++;
      break if term == terms;
    }
  }
}

// out = (a · b + q · m) / R with q = −a · b / m mod R, which is below 2m whenever a · b < R · m.
// `out` may be a or b: tile k − tiles is written only after its last use.
fn multiply(lane: Lane, out: u32, a: u32, b: u32) {
  let q = address(lane, QUOTIENT);
  let m = address(lane, MODULUS);
  var t: Columns;
  var k = 0u;
  loop {
    add_diagonal(&t, k, a, b, q, m);
    add_quotient(&t, load_tile(m, 0u, 0u), batch.inverse[lane.modulus]);
    shift_out(&t, q, k);
    continuing {
      k++;
      break if k == batch.tiles;
    }
  }
  loop {
    add_diagonal(&t, k, a, b, q, m);
    shift_out(&t, out, k - batch.tiles);
    continuing {
      k++;
      break if k == 2u * batch.tiles - 1u;
    }
  }
  shift_out(&t, out, batch.tiles - 1u);
}
