// The inner loops of Improve's search, which works on binned columns in single precision.
//
// Every pointer is in bytes, and every count of rows is a multiple of 16. A row has a u16 bin in each column, and an f32
// score, slope and bend: the last two are the first derivative of its log-likelihood and minus the second. A rule holds
// for a row by a u8 share, from 0 to 255. A histogram has the sums of slopes and of bends for each bin, as two f64.

@inline function addToBin(histogram: usize, bin: usize, pair: v128): void {
  v128.store(histogram + (bin << 4), f64x2.add(v128.load(histogram + (bin << 4)), pair));
}

function joinHistograms(out: usize, bytes: usize): void {
  for (let at = out, end = out + bytes; at < end; at += 16) {
    const first = f64x2.add(v128.load(at), v128.load(at + bytes));
    v128.store(at, f64x2.add(first, f64x2.add(v128.load(at + 2 * bytes), v128.load(at + 3 * bytes))));
  }
}

/** The histogram of every row. `out` has room for four, which take the rows in turn so that no addition waits for another. */
export function sumByBin(bins: usize, slopes: usize, bends: usize, rows: usize, size: usize, out: usize): void {
  const bytes = size << 4;
  memory.fill(out, 0, 4 * bytes);
  for (const end = bins + (rows << 1); bins < end; bins += 8, slopes += 16, bends += 16) {
    const slope = v128.load(slopes);
    const bend = v128.load(bends);
    addToBin(out, load<u16>(bins), f64x2.promote_low_f32x4(f32x4.shuffle(slope, bend, 0, 4, 0, 4)));
    addToBin(out + bytes, load<u16>(bins, 2), f64x2.promote_low_f32x4(f32x4.shuffle(slope, bend, 1, 5, 1, 5)));
    addToBin(out + 2 * bytes, load<u16>(bins, 4), f64x2.promote_low_f32x4(f32x4.shuffle(slope, bend, 2, 6, 2, 6)));
    addToBin(out + 3 * bytes, load<u16>(bins, 6), f64x2.promote_low_f32x4(f32x4.shuffle(slope, bend, 3, 7, 3, 7)));
  }
  joinHistograms(out, bytes);
}

/**
 * Lists the rows that have a share s. An entry is three numbers of four bytes: slope × s, bend × s², and the offset of
 * the row's bin in a column. Returns their count.
 */
export function listRows(shares: usize, slopes: usize, bends: usize, rows: usize, list: usize): usize {
  let to = list;
  for (let first: usize = 0; first < rows; first += 16) {
    for (let held = i8x16.bitmask(i8x16.ne(v128.load(shares + first), i8x16.splat(0))); held; held &= held - 1) {
      const row = first + <usize>ctz(held);
      const share = <f32>load<u8>(shares + row) * <f32>(1.0 / 255);
      store<f32>(to, load<f32>(slopes + (row << 2)) * share);
      store<f32>(to, load<f32>(bends + (row << 2)) * share * share, 4);
      store<u32>(to, row << 1, 8);
      to += 12;
    }
  }
  return (to - list) / 12;
}

/** The histograms of the listed rows in four columns, `bytes` apart. They must start at 0. */
export function sumListByBins(first: usize, second: usize, third: usize, fourth: usize, list: usize, count: usize, out: usize, bytes: usize): void {
  const out2 = out + bytes;
  const out3 = out2 + bytes;
  const out4 = out3 + bytes;
  for (const end = list + 12 * count; list < end; list += 12) {
    const pair = f64x2.promote_low_f32x4(v128.load64_zero(list));
    const row = <usize>load<u32>(list, 8);
    addToBin(out, load<u16>(first + row), pair);
    addToBin(out2, load<u16>(second + row), pair);
    addToBin(out3, load<u16>(third + row), pair);
    addToBin(out4, load<u16>(fourth + row), pair);
  }
}

/** Adds a change to four rows' scores. To first order, each slope falls by its bend times as much. */
@inline function move(scores: usize, slopes: usize, bends: usize, at: usize, change: v128): void {
  v128.store(scores + at, f32x4.add(v128.load(scores + at), change));
  v128.store(slopes + at, f32x4.sub(v128.load(slopes + at), f32x4.mul(v128.load(bends + at), change)));
}

/** `changes` has an f32 for each bin. */
export function moveByBin(bins: usize, changes: usize, scores: usize, slopes: usize, bends: usize, rows: usize): void {
  for (let at: usize = 0; at < rows << 2; at += 16, bins += 8) {
    let change = v128.load32_zero(changes + (<usize>load<u16>(bins) << 2));
    change = v128.load32_lane(changes + (<usize>load<u16>(bins, 2) << 2), change, 1);
    change = v128.load32_lane(changes + (<usize>load<u16>(bins, 4) << 2), change, 2);
    change = v128.load32_lane(changes + (<usize>load<u16>(bins, 6) << 2), change, 3);
    move(scores, slopes, bends, at, change);
  }
}

/** Four shares, each still from 0 to 255. */
@inline function sharesAt(shares: usize): v128 {
  return f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(shares))));
}

@inline function sumOf(four: v128): f64 {
  return <f64>f32x4.extract_lane(four, 0) + f32x4.extract_lane(four, 1) + f32x4.extract_lane(four, 2) + f32x4.extract_lane(four, 3);
}

/** Writes Σ slope × s, Σ bend × s and Σ bend × s² to `out`, as f64. */
export function sumByShare(shares: usize, slopes: usize, bends: usize, rows: usize, out: usize): void {
  let slope = f32x4.splat(0);
  let bend = slope;
  let square = slope;
  for (const end = shares + rows; shares < end; shares += 4, slopes += 16, bends += 16) {
    const share = sharesAt(shares);
    const bent = f32x4.mul(share, v128.load(bends));
    slope = f32x4.add(slope, f32x4.mul(share, v128.load(slopes)));
    bend = f32x4.add(bend, bent);
    square = f32x4.add(square, f32x4.mul(share, bent));
  }
  store<f64>(out, sumOf(slope) / 255);
  store<f64>(out, sumOf(bend) / 255, 8);
  store<f64>(out, sumOf(square) / (255 * 255), 16);
}

/** Each row's change is step × s + shift. */
export function moveByShare(shares: usize, step: f32, shift: f32, scores: usize, slopes: usize, bends: usize, rows: usize): void {
  const factor = f32x4.splat(step / 255);
  const offset = f32x4.splat(shift);
  for (let at: usize = 0; at < rows << 2; at += 16, shares += 4) {
    move(scores, slopes, bends, at, f32x4.add(offset, f32x4.mul(factor, sharesAt(shares))));
  }
}

/** Multiplies each row's share by that of its bin. `table` has a u8 for each of at most 256 bins. */
export function narrowShares(shares: usize, bins: usize, table: usize, size: usize, rows: usize): void {
  const full = i16x8.splat(255);
  for (const end = shares + rows; shares < end; shares += 16, bins += 32) {
    let bin = i8x16.narrow_i16x8_u(v128.load(bins), v128.load(bins, 16));
    let own = i8x16.splat(0);
    // A swizzle looks up 16 bins, and gives 0 for any other.
    for (let part = table; part < table + size; part += 16) {
      own = v128.or(own, i8x16.swizzle(v128.load(part), bin));
      bin = i8x16.sub(bin, i8x16.splat(16));
    }
    const before = v128.load(shares);
    const low = i16x8.shr_u(i16x8.add(i16x8.extmul_low_i8x16_u(before, own), full), 8);
    const high = i16x8.shr_u(i16x8.add(i16x8.extmul_high_i8x16_u(before, own), full), 8);
    v128.store(shares, i8x16.narrow_i16x8_u(low, high));
  }
}
