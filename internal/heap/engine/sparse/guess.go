package sparse

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/kayles-go/kayles/internal/base/crew"
	"github.com/kayles-go/kayles/internal/heap/sparsity"
	"github.com/kayles-go/kayles/internal/kernel"
)

const (
	runSize   = 32  // heaps that are settled one by one between two rounds of tiers
	blockSize = 512 // totals whose splits are collected together
)

// tierWidths are the widths of the tiers, each of which takes the distances up to
// the next one's. Shorter distances are near terms.
var tierWidths = [...]int{runSize, 64, 128, 256}

// A guesser gives each heap the least common value that none of its options has.
// All such options are one-heap moves or splits with one rare part.
type guesser struct {
	mask      sparsity.Mask
	splits    []int // the takes that leave two heaps
	switching []int // one-heap takes that change the class, by parity
	rare      []rareHeap

	window  *window
	next    int64 // the next total to collect, a multiple of runSize
	known   int64 // heaps below it have their codes
	targets int   // planes: codes from 8*targets on are not tracked
	stuck   bool  // whether heap known has such a code

	recurrence kernel.Recurrence // the near terms, and a ring of the latest totals' split codes
	tiers      [len(tierWidths)]tier
	far        farTiers
	collected  []byte     // the target planes of the current block
	switched   []rareHeap // the heaps yet to come with a switching move to a rare heap, and its code
}

type rareHeap struct {
	heap int64
	code uint16
}

func newGuesser(mask sparsity.Mask, singles, splits []int) guesser {
	g := guesser{mask: mask, splits: splits}
	g.recurrence.RingSize = 1 << bits.Len(uint(splits[len(splits)-1]+runSize))
	for _, take := range splits {
		g.recurrence.Delays = append(g.recurrence.Delays, int32(take))
	}
	for _, take := range singles {
		if mask.Parity && take%2 == 1 {
			g.switching = append(g.switching, take)
		} else {
			g.addNear(int32(take), 0)
		}
	}
	return g
}

// addRare notes a rare heap above all others. The guesser must then be restarted.
func (g *guesser) addRare(heap int64, value uint16) {
	code := g.mask.Code(value)
	g.rare = append(g.rare, rareHeap{heap, code})
	added := term{int32(heap), code}
	switch {
	case heap < runSize:
		for _, take := range g.splits {
			g.addNear(int32(take)+added.distance, code)
		}
	case heap >= farFrom:
		g.far.all.add(added)
	default:
		g.tiers[min(bits.Len64(uint64(heap/runSize)), len(g.tiers))-1].add(added)
	}
}

// addNear gives each heap an option whose code is that of the heap at a distance XOR code.
func (g *guesser) addNear(distance int32, code uint16) {
	terms := &g.recurrence.Far
	if distance < kernel.Lanes {
		terms = &g.recurrence.Near
	}
	// The nearest heaps are known last, so they come last.
	at, _ := slices.BinarySearchFunc(*terms, distance, func(t kernel.Term, distance int32) int { return cmp.Compare(distance, t.Distance) })
	*terms = slices.Insert(*terms, at, kernel.Term{Distance: distance, Code: uint32(code)})
}

// reach returns how far below a total the guesser reads.
func (g *guesser) reach() int64 {
	reach := int64(runSize)
	if len(g.rare) > 0 {
		reach = max(reach, g.rare[len(g.rare)-1].heap)
	}
	if terms := g.recurrence.Far; len(terms) > 0 {
		reach = max(reach, int64(terms[0].Distance))
	}
	return reach
}

// restartAt returns the total to start from so as to have the splits that a heap's
// moves need.
func (g *guesser) restartAt(heap int64) int64 {
	return (heap - int64(g.splits[len(g.splits)-1])) &^ (blockSize - 1)
}

// restart makes known the next heap to guess. The window holds the heaps before it.
func (g *guesser) restart(known int64, workers *crew.Crew) {
	g.known, g.next = known, g.restartAt(known)
	for i := range g.tiers {
		g.tiers[i].width = tierWidths[i]
		g.tiers[i].compile(g.window, g.targets)
	}
	g.far.compile(g.window, g.targets, workers)
	words := (g.targets + 7) / 8
	g.collected = resize(g.collected, 8*words*blockSize)
	r := &g.recurrence
	r.Limit, r.Ring = 8*g.targets, resize(r.Ring, words*(r.RingSize+kernel.Lanes))
	r.Prepare()

	// A rare heap's value is a common one for the heaps of the other parity.
	g.switched = g.switched[:0]
	for _, take := range g.switching {
		for i := len(g.rare) - 1; i >= 0 && g.rare[i].heap+int64(take) >= known; i-- {
			g.switched = append(g.switched, rareHeap{g.rare[i].heap + int64(take), g.rare[i].code})
		}
	}
	slices.SortFunc(g.switched, func(a, b rareHeap) int { return cmp.Compare(a.heap, b.heap) })
}

// resize returns a slice of n elements of any value, in the old one's memory if it fits.
func resize[T any](old []T, n int) []T { return slices.Grow(old[:0], n)[:n] }

// guess gives codes to the heaps below end and a few more. It stops early, and
// reports false, at a heap whose code is not tracked.
func (g *guesser) guess(end int64) bool {
	defer g.far.wait()
	w := g.window
	for g.next < end {
		column := int(g.next & (blockSize - 1))
		if column == 0 {
			clear(g.collected)
			g.far.collect(g.collected, w, g.next, g.next+blockSize < end)
		}
		for i := range g.tiers {
			if t := &g.tiers[i]; column&(t.width-1) == 0 && len(t.terms) > 0 {
				t.apply(g.collected, w, w.lastUse, g.next, t.width)
			}
		}
		g.fillRing(column)
		if !g.settle(g.next + runSize) {
			return false
		}
		w.mark(g.next)
		g.next += runSize
	}
	return true
}

// fillRing moves the next run's splits from a column of the target planes to the ring.
func (g *guesser) fillRing(column int) {
	r := &g.recurrence
	at := int(g.next & int64(r.RingSize-1))
	for ring, planes := r.Ring, g.collected; len(ring) > 0; ring, planes = ring[r.RingSize+kernel.Lanes:], planes[8*blockSize:] {
		kernel.Transpose((*[runSize]uint64)(ring[at:]), planes[column:], blockSize)
		if at == 0 {
			*(*[kernel.Lanes]uint64)(ring[r.RingSize:]) = [kernel.Lanes]uint64(ring)
		}
	}
}

// settle guesses the heaps below end, and reports whether all codes were tracked.
func (g *guesser) settle(end int64) bool {
	for w := g.window; g.known < end; {
		stop := end
		if len(g.switched) > 0 {
			stop = min(end, g.switched[0].heap)
		}
		g.known += int64(kernel.Settle(&g.recurrence, w.codes, w.index(g.known), g.ringPosition(), int(stop-g.known)))
		if g.known < stop || stop < end && !g.settleSwitched() {
			return false
		}
	}
	return true
}

func (g *guesser) ringPosition() int { return int(g.known & int64(g.recurrence.RingSize-1)) }

// settleSwitched guesses the next heap, which has switching moves to rare heaps.
func (g *guesser) settleSwitched() bool {
	count := 1
	for count < len(g.switched) && g.switched[count].heap == g.known {
		count++
	}
	codes, at := g.window.codes, g.window.index(g.known)
	for word := 0; 64*word < g.recurrence.Limit; word++ {
		options := g.recurrence.Word(codes, at, g.ringPosition(), word)
		for _, option := range g.switched[:count] {
			options |= 1 << (option.code ^ uint16(64*word))
		}
		if code := 64*word + bits.TrailingZeros64(^options); ^options != 0 && code < g.recurrence.Limit {
			codes[at], g.switched = uint16(code), g.switched[count:]
			g.known++
			g.recurrence.Prepare()
			return true
		}
	}
	return false
}
