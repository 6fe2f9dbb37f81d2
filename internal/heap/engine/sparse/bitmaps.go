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

// bitmaps holds the values of recent heaps bit by bit, and rows for some values: a
// row has a heap's bit set if it has that value. If the comb has several teeth, each
// row is followed by a combed one, which has all of the teeth laid from each such bit.
type bitmaps struct {
	base  int64 // the first heap: a multiple of stretch; may be negative
	end   int64 // the bits of later heaps mean nothing
	reach int64 // how far below a chunk the rows go back: at most half the way
	comb  comb
	words int // in a row, and in a slice

	slices kernel.Slices
	rows   []uint64
	values []uint16       // those that have rows
	rowAt  map[uint16]int // where a value's row begins
}

// reset makes empty bitmaps, with no rows, for the heaps from reach below first on.
func (b *bitmaps) reset(first, reach int64) {
	b.base, b.reach = baseFor(first, reach), reach
	b.end = b.base
	b.words = int(2*reach+longestChunk+4*stretch)/wordBits&^15 + 3*margin // an odd number of cache lines
	b.slices = kernel.Slices{Words: b.slices.Words[:0], Stride: b.words}
	b.rows, b.values, b.rowAt = b.rows[:0], b.values[:0], map[uint16]int{}
}

// baseFor returns where the rows must begin for a chunk that begins at first. Views
// are read from the start of its stretch, and not from first.
func baseFor(first, reach int64) int64 { return (first&^(stretch-1) - reach) &^ (stretch - 1) }

func (b *bitmaps) bytes() int64 { return 8 * int64(cap(b.slices.Words)+cap(b.rows)) }

// word returns the index in a row of the word that holds a heap.
func (b *bitmaps) word(heap int64) int { return margin + int((heap-b.base)>>6) }

// fits reports whether the rows have room for the heaps below end, in whole stretches.
func (b *bitmaps) fits(end int64) bool { return b.word(end+stretch)+1 < b.words }

// slide drops the heaps that are out of reach for a chunk that begins at first.
func (b *bitmaps) slide(first int64) {
	base := baseFor(first, b.reach)
	for _, words := range [][]uint64{b.slices.Words, b.rows} {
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
	for _, value := range b.values {
		b.fillRow(value, first)
	}
}

// addRow gives a value a row, if it has none. The value must have been entered.
func (b *bitmaps) addRow(value uint16) {
	if _, has := b.rowAt[value]; has {
		return
	}
	b.values, b.rowAt[value] = append(b.values, value), len(b.rows)
	b.rows = append(b.rows, make([]uint64, b.words+b.combedAt())...)
	b.fillRow(value, b.base)
}

// combedAt returns how far a combed row lies after the plain one, which stands for it
// if the comb has one tooth.
func (b *bitmaps) combedAt() int {
	if b.comb.teeth == 1 {
		return 0
	}
	return b.words
}

// fillRow brings a value's rows up to date, from a heap on.
func (b *bitmaps) fillRow(value uint16, first int64) {
	row := b.rows[b.rowAt[value]:]
	for start := first &^ (stretch - 1); start < b.end; start += stretch {
		at := b.word(start)
		b.slices.Equal((*kernel.Stretch)(row[at:]), at, value)
		if b.comb.teeth > 1 {
			kernel.Comb((*kernel.Stretch)(row[b.words+at:]), (*[kernel.StretchWords + 1]uint64)(row[at-1:]), b.comb.teeth)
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
// take of the comb, to a large heap in the row that begins at a word. The view is the
// offset in bits from a heap's place in the first row.
func (b *bitmaps) view(w witness, row int) int64 {
	if w.small > 0 && b.comb.has(w.take) {
		return wordBits*int64(row+b.combedAt()) - b.comb.first - w.small
	}
	return wordBits*int64(row) - w.take - w.small
}
