package general

import (
	"math/bits"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/heap/table"
	"github.com/kayles-go/kayles/internal/kernel"
)

// fewestForPlanes is the number of far takes from which planes beat single marks.
const fewestForPlanes = 128

// planes make a marker's far marks when takes are many and values are below 64, as
// in S(primes). They keep a bitmap of the heaps of each value. Shifted by a take, it
// shows which heaps of a block have that value as an option, and a value is done as
// soon as all of them do.
type planes struct {
	bitmaps []bitset // heap n is bit block+n, so that no take reaches before the start
	heaps   int64    // how many are in the bitmaps
	views   []kernel.View
}

func (p *planes) bytes() int64 {
	total := 8 * int64(cap(p.views))
	for _, bitmap := range p.bitmaps {
		total += 8 * int64(cap(bitmap))
	}
	return total
}

// mark adds to the marks of the block that follows the table what the far takes leave.
func (p *planes) mark(poller *budget.Poller, marks *[block]uint64, values *table.Table, far []int) error {
	if err := p.catchUp(poller, values); err != nil {
		return err
	}
	p.views = p.views[:0]
	for _, take := range far {
		bit := block + values.Len() - int64(take)
		p.views = append(p.views, kernel.View{Word: int32(bit / 64), Shift: uint32(bit % 64)})
	}
	for value, bitmap := range p.bitmaps {
		if err := poller.After(4 * len(far)); err != nil {
			return err
		}
		var lacking [block / 64]uint64
		for w := range lacking {
			lacking[w] = allBits
		}
		kernel.Cover(lacking[:], bitmap, 0, p.views)
		for w, word := range lacking {
			for having := ^word; having != 0; having &= having - 1 {
				marks[64*w+bits.TrailingZeros64(having)] |= 1 << value
			}
		}
	}
	return nil
}

// catchUp adds the table's new heaps. Heap 0 is left out: no take leaves it.
func (p *planes) catchUp(poller *budget.Poller, values *table.Table) error {
	p.bitmaps = append(p.bitmaps, make([]bitset, int(values.Max())+1-len(p.bitmaps))...)
	for value := range p.bitmaps {
		p.bitmaps[value] = p.bitmaps[value].widened(int((block+values.Len())/64) + 2) // Cover reads a word ahead
	}
	for p.heaps = max(p.heaps, 1); p.heaps < values.Len(); p.heaps++ {
		if err := poller.After(1); err != nil {
			return err
		}
		bit := block + p.heaps
		p.bitmaps[values.At(p.heaps)][bit/64] |= 1 << (bit % 64)
	}
	return nil
}
