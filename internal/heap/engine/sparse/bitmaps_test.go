package sparse

import (
	"testing"

	"github.com/kayles-go/kayles/internal/kernel"
)

// The vector kernels check no bounds, and the first row has nothing before it.
func TestViewsStayWithinTheRows(t *testing.T) {
	for length := int64(1100); length < 12000; length += 137 {
		b := bitmaps{comb: newComb([]int{1})}
		b.reset(length, length/2)
		furthest := witness{take: 1, small: b.reach - 2}
		for first := length; first < 8*longestChunk; first += longestChunk - 333 {
			if !b.fits(first + longestChunk) {
				b.slide(first)
			}
			lowest := b.word(first&^(stretch-1)) + int(-(furthest.take+furthest.small)>>6)
			end := b.word((first+longestChunk-1)&^(stretch-1)) + kernel.StretchWords
			if !b.reaches(furthest) || lowest < margin || end >= b.words {
				t.Fatalf("reach %d, heap %d: words %d to %d of %d are read", b.reach, first, lowest, end, b.words)
			}
		}
	}
}
