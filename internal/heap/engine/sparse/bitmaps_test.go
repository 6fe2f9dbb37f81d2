package sparse

import "testing"

// The vector kernels check no bounds, and the first row has nothing before it.
func TestViewsStayWithinTheRows(t *testing.T) {
	for length := int64(1100); length < 6000; length += 37 {
		b := bitmaps{comb: newComb([]int{1})}
		b.reset(length, length/2, 1)
		view, ok := b.view(witness{take: 1, small: b.reach - 2}, 0)
		b.enter(make([]uint16, length-b.end))
		for range 8 { // far enough for the rows to slide
			b.makeRoom(longestChunk)
			first, end := b.word(b.end&^(stretch-1)), b.word(b.end+longestChunk+stretch)
			if !ok || first+int(view.Word) < 0 || end+1 >= b.words {
				t.Fatalf("reach %d, heap %d: %+v, %v is read at words %d to %d of %d", b.reach, b.end, view, ok, first, end, b.words)
			}
			b.enter(make([]uint16, longestChunk-333))
		}
	}
}
