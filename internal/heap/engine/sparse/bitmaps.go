package sparse

import (
	"math/bits"
	"slices"

	"github.com/kayles-go/kayles/internal/kernel"
)

// stretch is the number of heaps that kernel.Cover handles at a time.
const stretch = 64 * kernel.CoverWords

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

// bitmaps has a row of bits for each value: bit i is set if heap base+i has that
// value. If the comb has several teeth, each is followed by a combed row, which
// has all of the teeth laid from each such bit.
type bitmaps struct {
	base   int64 // a multiple of stretch; may be negative
	end    int64 // the first heap that is not entered
	reach  int64 // how far below a chunk the rows go back: at most half the way
	comb   comb
	values int
	words  int // in a row
	stride int // from one value to the next
	bits   []uint64
}

// reset makes empty rows for the heaps from reach below first on.
func (b *bitmaps) reset(first, reach int64, values int) {
	b.base, b.reach, b.values = baseFor(first, reach), reach, values
	b.end = max(b.base, 1)
	b.words = int(2*max(reach, usualReach/2)+2*longestChunk+4*stretch)/64&^15 + 8 // an odd number of cache lines
	if b.stride = b.words; b.comb.teeth > 1 {
		b.stride *= 2
	}
	b.bits = resize(b.bits, values*b.stride)
	clear(b.bits)
}

// baseFor returns where the rows must begin for a chunk that begins at first. Views
// are read from the start of its stretch, and not from first.
func baseFor(first, reach int64) int64 { return (first&^(stretch-1) - reach) &^ (stretch - 1) }

// word returns the index in a row of the word that holds a heap.
func (b *bitmaps) word(heap int64) int { return int((heap - b.base) >> 6) }

func (b *bitmaps) row(value int) []uint64 { return b.bits[value*b.stride:][:b.words] }

// makeRoom slides the rows, if need be, to take count more heaps and whole
// stretches around them.
func (b *bitmaps) makeRoom(count int) {
	if b.word(b.end+int64(count)+stretch)+2 < b.words {
		return
	}
	base := baseFor(b.end, b.reach)
	for row := range slices.Chunk(b.bits, b.words) {
		clear(row[copy(row, row[b.word(base):b.word(b.end)+2]):])
	}
	b.base = base
}

// enter adds the values of the next heaps.
func (b *bitmaps) enter(values []uint16) {
	at, stride, plain, teeth := uint(b.end-b.base), uint(b.stride), b.bits, b.comb.teeth
	b.end += int64(len(values))
	if teeth == 1 {
		for _, value := range values {
			plain[uint(value)*stride+at/64] |= 1 << (at % 64)
			at++
		}
		return
	}
	combed := b.bits[b.words:]
	for _, value := range values {
		i := uint(value)*stride + at/64
		bit, low, high := plain[i]|1<<(at%64), combed[i]|teeth<<(at%64), combed[i+1]|teeth>>1>>(^at%64)
		plain[i], combed[i], combed[i+1] = bit, low, high
		at++
	}
}

// retract takes back the heaps from end on. The chunk has those before.
func (b *bitmaps) retract(end int64, c *chunk) {
	for row := range slices.Chunk(b.bits, b.words) {
		row = row[b.word(end) : b.word(b.end)+2]
		row[0] &= 1<<(end&63) - 1
		clear(row[1:])
	}
	var buffer [64]uint16 // the teeth of these heaps went too
	b.end = end - int64(len(buffer))
	b.enter(c.view(buffer[:], b.end))
}

// view returns the view of the heaps that have a witness's move to a large heap of
// the given value, if the rows reach that far back. The small heap is then
// confirmed, and smaller than the large one for every heap to come.
func (b *bitmaps) view(w witness, large uint16) (view kernel.View, ok bool) {
	row, nearest, furthest := int64(large)*int64(b.stride), w.take, w.take
	if b.comb.teeth > 1 && w.small > 0 && b.comb.has(w.take) {
		row, nearest, furthest = row+int64(b.words), b.comb.first, b.comb.last()
	}
	offset := 64*row - nearest - w.small
	return kernel.View{Word: int32(offset >> 6), Shift: uint32(offset & 63)}, furthest+w.small < b.reach
}
