package sparse

import (
	"slices"

	"github.com/kayles-go/kayles/internal/kernel"
)

// BenchmarkExtend is behind these numbers.
const (
	mostViews = 8192 // of one kind, for one value; a longer list has gone stale
	probes    = 256  // candidates tried on a heap, before a search through its moves
)

// views are those that have been learnt for one value.
type views struct {
	// The first learnt of these begin at a whole byte, which makes them fast. The
	// others are the shortlist's candidates, which no heap has needed yet.
	whole  []int32
	learnt int
	listed bool // whether the candidates have been fetched

	shifted []kernel.View // those that begin within a byte
}

// A viewCount says how many views of each kind had been learnt at some time.
type viewCount struct{ whole, shifted int }

func (v *views) count() viewCount { return viewCount{v.learnt, len(v.shifted)} }

func (v *views) bytes() int64 { return int64(4*cap(v.whole) + 8*cap(v.shifted)) }

// cover clears the heaps in need, a stretch that begins at a word of the rows, that the
// views learnt since some time serve. It reports whether those were all.
func (v *views) cover(need *kernel.Stretch, b *bitmaps, at int, since viewCount) bool {
	covered := kernel.Sweep(need, b.bits, at, v.whole[since.whole:v.learnt])
	if covered || since.shifted >= len(v.shifted) {
		return covered
	}
	return kernel.Cover(need[:], b.bits, at, v.shifted[since.shifted:])
}

// firstCandidate returns the index of a candidate that serves a heap, or -1 if none of
// the next few does.
func (v *views) firstCandidate(b *bitmaps, heap int64) int {
	rows, place := b.bits, int64(b.word(heap))*wordBits+heap&(wordBits-1)
	for i, view := range v.whole[v.learnt:min(v.learnt+probes, len(v.whole))] {
		if bit := place + 8*int64(view); rows[bit>>6]>>(bit&63)&1 != 0 {
			return v.learnt + i
		}
	}
	return -1
}

// promote makes a candidate the last of the views learnt.
func (v *views) promote(candidate int) {
	v.whole[v.learnt], v.whole[candidate] = v.whole[candidate], v.whole[v.learnt]
	v.learnt++
}

// learn adds a view, given in bits, and returns how many it forgot to make room.
func (v *views) learn(offset int64) (forgotten int) {
	if offset%8 == 0 && v.learnt < mostViews {
		v.whole = append(v.whole, int32(offset/8))
		v.promote(len(v.whole) - 1)
		return 0
	}
	if len(v.shifted) == mostViews {
		forgotten = mostViews / 2
		v.shifted = slices.Delete(v.shifted, 0, forgotten)
	}
	v.shifted = append(v.shifted, kernel.View{Word: int32(offset >> 6), Shift: uint32(offset & 63)})
	return forgotten
}
