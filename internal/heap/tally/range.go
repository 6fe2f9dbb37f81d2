package tally

import (
	"bytes"
	"math"
	"math/bits"

	"github.com/kayles-go/kayles/internal/heap/table"
	"github.com/kayles-go/kayles/internal/kernel"
)

// BenchmarkAddRange is behind these numbers.
const (
	// pieceSize is how many values that fit in a byte are counted at a time.
	pieceSize = 8192
	// wideAtOnce is the same for wider ones. So few are not worth narrowing either.
	wideAtOnce = 512
	// Below this, a pass of 32-byte vectors for each value beats a single pass without.
	fewValues = 72
)

// AddRange takes in the values of the heaps first up to end of a table, as those of
// the next heaps.
func AddRange(t *Tally, values *table.Table, first, end int64) {
	if values.Max() <= math.MaxUint8 && end-first > wideAtOnce {
		t.addBytes(values, first, end)
		return
	}
	var buffer [wideAtOnce]uint64
	for ; first < end; first += wideAtOnce {
		piece := buffer[:min(wideAtOnce, end-first)]
		table.Read(values, piece, first)
		Add(t, piece)
	}
}

// addBytes is AddRange for a table whose values fit in a byte. While it counts, the last
// heap of a cell is only the last of its parity in the right piece.
func (t *Tally) addBytes(values *table.Table, first, end int64) {
	var (
		buffer  [pieceSize]byte
		counts  byteCounts
		touched [2 * (math.MaxUint8 + 1)]bool // the cells that have grown
		largest = int(values.Max())
		shift   = first - t.Heaps // from a heap of the tally to one of the table
	)
	read := func(heap, count int64) []byte {
		if stored := values.ViewBytes(heap, int(count)); stored != nil {
			return stored
		}
		table.Read(values, buffer[:count], heap)
		return buffer[:count]
	}
	for t.Heaps+shift < end {
		piece := read(t.Heaps+shift, min(pieceSize, end-shift-t.Heaps))
		t.Digest = kernel.Digest(t.Digest, piece, bits.Len(uint(largest)))
		top := counts.count(piece, largest)
		if uint64(top) > t.Max {
			t.raiseMax(uint64(top), t.Heaps+int64(bytes.IndexByte(piece, top)))
		}
		last := t.Heaps + int64(len(piece)) - 1
		for i, count := range counts[:2*int(top)+2] {
			if cell := i ^ int(t.Heaps&1); count > 0 {
				t.Cells[cell] = Cell{Count: t.Cells[cell].Count + int64(count), Last: last - (last-int64(cell))&1}
				touched[cell] = true
			}
		}
		t.Heaps = last + 1
	}
	for cell, grown := range &touched {
		if grown {
			last := &t.Cells[cell].Last
			before := (*last + shift - first) % pieceSize
			piece := read(*last+shift-before, before+1)
			i := len(piece) - 1
			for piece[i] != byte(cell/2) {
				i -= 2
			}
			*last -= int64(len(piece) - 1 - i)
		}
	}
}

// byteCounts[2v+p] counts the places of parity p in a piece that hold v.
type byteCounts [2 * (math.MaxUint8 + 1)]int

// count counts a piece, whose values are at most largest, and returns its own largest
// value. The counts of higher ones mean nothing.
func (c *byteCounts) count(piece []byte, largest int) (top byte) {
	if largest < fewValues*min(kernel.VectorBytes(), 32)/32 && kernel.HasFastCount() {
		for left := len(piece); ; top++ {
			even, odd := kernel.Count(piece, top)
			c[2*int(top)], c[2*int(top)+1], left = even, odd, left-even-odd
			if left == 0 {
				return top
			}
		}
	}
	// With four rows, equal values in a row need not wait for each other.
	var rows [4][math.MaxUint8 + 1]uint32
	for ; len(piece) >= len(rows); piece = piece[len(rows):] {
		rows[0][piece[0]]++
		rows[1][piece[1]]++
		rows[2][piece[2]]++
		rows[3][piece[3]]++
	}
	for i, value := range piece {
		rows[i][value]++
	}
	for value := range largest + 1 {
		c[2*value], c[2*value+1] = int(rows[0][value]+rows[2][value]), int(rows[1][value]+rows[3][value])
		if c[2*value]+c[2*value+1] > 0 {
			top = byte(value)
		}
	}
	return top
}
