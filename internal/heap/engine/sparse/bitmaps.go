package sparse

import (
	"math/bits"
	"slices"

	"github.com/kayles-go/kayles/internal/kernel"
)

const (
	wordBits = 64
	// stretch is the number of heaps that are confirmed together.
	stretch = wordBits * kernel.StretchWords
	// margin is the empty words at the start of a row, one cache line.
	margin = 8
)

// A comb is the splitting takes that lie close to the least: bit i of teeth stands
// for the take first+i. One view can serve them all.
type comb struct {
	first int64
	teeth uint64
}

func newComb(splits []int) comb {
	c := comb{first: int64(splits[0])}
	for _, take := range splits {
		c.teeth |= 1 << (take - splits[0]) // 0 for a distant take
	}
	return c
}

func (c comb) has(take int64) bool { return take >= c.first && c.teeth>>(take-c.first)&1 != 0 }

func (c comb) last() int64 { return c.first + int64(bits.Len64(c.teeth)) - 1 }

// A pattern is what a row shows: each heap of some value, with teeth laid from it. If
// teeth is 1, the row is a plain one, with a bit for each of those heaps.
type pattern struct {
	value uint16
	teeth uint64
}

// A row is a bitmap of recent heaps.
type row struct {
	pattern
	at, plainAt int // the first word of the row, and of the value's plain one
}

// bitmaps holds the values of recent heaps bit by bit, and the rows that views need.
type bitmaps struct {
	base  int64 // the first heap: a multiple of stretch; may be negative
	end   int64 // the bits of later heaps mean nothing
	reach int64 // how far below a chunk the rows go back: at most half the way
	comb  comb
	words int // in a row, and in a slice

	slices kernel.Slices
	bits   []uint64 // of the rows
	rows   []row
	rowAt  map[pattern]int
}

// reset makes empty bitmaps, with no rows, for the heaps from reach below first on.
func (b *bitmaps) reset(first, reach int64) {
	b.base, b.reach = baseFor(first, reach), reach
	b.end = b.base
	b.words = int(2*reach+longestChunk+4*stretch)/wordBits&^15 + 3*margin // an odd number of cache lines
	b.slices = kernel.Slices{Words: b.slices.Words[:0], Stride: b.words}
	b.bits, b.rows, b.rowAt = b.bits[:0], b.rows[:0], map[pattern]int{}
}

// baseFor returns where the rows must begin for a chunk that begins at first. Views
// are read from the start of its stretch, and not from first.
func baseFor(first, reach int64) int64 { return (first&^(stretch-1) - reach) &^ (stretch - 1) }

func (b *bitmaps) bytes() int64 { return 8 * int64(cap(b.slices.Words)+cap(b.bits)) }

// word returns the index in a row of the word that holds a heap.
func (b *bitmaps) word(heap int64) int { return margin + int((heap-b.base)>>6) }

// fits reports whether the rows have room for the heaps below end, in whole stretches.
func (b *bitmaps) fits(end int64) bool { return b.word(end+stretch)+1 < b.words }

// slide drops the heaps that are out of reach for a chunk that begins at first.
func (b *bitmaps) slide(first int64) {
	base := baseFor(first, b.reach)
	for _, words := range [][]uint64{b.slices.Words, b.bits} {
		for row := range slices.Chunk(words, b.words) {
			copy(row[margin:], row[b.word(base):b.word(first)+1])
		}
	}
	b.base = base
}

// enter puts in the values of the heaps from first on, in place of any that were
// there. They make whole words, and none is above largest.
func (b *bitmaps) enter(first int64, values []uint16, largest uint16) {
	for b.slices.Bits < max(bits.Len16(largest), 1) {
		b.slices.Words = append(b.slices.Words, make([]uint64, b.words)...)
		b.slices.Bits++
	}
	b.slices.Put(b.word(first), values)
	b.end = first + int64(len(values))
	b.fill(b.rows, first)
}

// addRows makes the rows that are missing for some patterns, whose values must have
// been entered.
func (b *bitmaps) addRows(patterns []pattern) {
	old := len(b.rows)
	for _, p := range patterns {
		plain := pattern{p.value, 1}
		for _, needed := range [2]pattern{plain, p} {
			if _, has := b.rowAt[needed]; !has {
				b.rowAt[needed] = len(b.rows) * b.words
				b.rows = append(b.rows, row{pattern: needed, at: b.rowAt[needed], plainAt: b.rowAt[plain]})
			}
		}
	}
	b.bits = append(b.bits, make([]uint64, (len(b.rows)-old)*b.words)...)
	b.fill(b.rows[old:], b.base)
}

// fill brings some rows up to date, from a heap on.
func (b *bitmaps) fill(rows []row, first int64) {
	for _, r := range rows {
		for start := first &^ (stretch - 1); start < b.end; start += stretch {
			word := b.word(start)
			dst := (*kernel.Stretch)(b.bits[r.at+word:])
			if r.teeth == 1 {
				b.slices.Equal(dst, word, r.value)
			} else {
				kernel.Comb(dst, (*[kernel.StretchWords + 1]uint64)(b.bits[r.plainAt+word-1:]), r.teeth)
			}
		}
	}
}

// reaches reports whether the rows go back far enough for a witness. Its small heap is
// then confirmed, and smaller than the large one for every heap to come.
func (b *bitmaps) reaches(w witness) bool {
	if w.small > 0 && b.comb.has(w.take) {
		return b.comb.last()+w.small < b.reach
	}
	return w.take+w.small < b.reach
}

// view returns the view of the heaps that have a witness's move, or one with another
// take of the comb, to a large heap of some value. That is the offset in bits from a
// heap's place in the first row. It is of use only if a row has the pattern returned.
func (b *bitmaps) view(w witness, large uint16) (offset int64, p pattern, hasRow bool) {
	p, distance := pattern{large, 1}, w.take+w.small
	if w.small > 0 && b.comb.has(w.take) {
		p, distance = pattern{large, b.comb.teeth}, b.comb.first+w.small
	}
	at, hasRow := b.rowAt[p]
	return wordBits*int64(at) - distance, p, hasRow
}
