package hunt

import (
	"context"
	"math/bits"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/kernel"
)

// A quarry is what is known of one heap's options, and which values are being sought.
//
// A gap is a value that no split of the layout has. Each value below next is in options,
// or in a slot, or is a gap.
type quarry struct {
	heap        int
	options     valueSet
	siftedBelow int // options has the sifted splits' values from next up to this

	next  int
	slots [kernel.WatchSlots]slot
	busy  byte // a bit for each slot in use

	gaps int // that this hunt has found

	// Once a hunt is over, each value below exactBelow is in options or is a gap.
	exactBelow int
}

// lowestIn returns the lowest value in some slots, or next if there are none.
func (q *quarry) lowestIn(slots byte) int {
	lowest := q.next
	for ; slots != 0; slots &= slots - 1 {
		lowest = min(lowest, int(q.slots[bits.TrailingZeros8(slots)].value))
	}
	return lowest
}

// A slot holds a value that is being sought.
type slot struct {
	value    uint16
	lastStep int // at whose end the value has been sought in every tile
}

// A hunter is one core's search for the lowest gaps of some consecutive heaps.
//
// It goes round and round the hunted splits, a tile at a step, and seeks in the tile the
// values on every total's watch. A value that is found joins its heap's options. One that
// lasts a whole lap is a gap. Either way its slot goes to the next value in doubt.
type hunter struct {
	engine *Engine
	groups []takeGroup
	share  int // slots for each heap
	effort effort

	quarries []quarry
	wanted   int // gaps, for each heap
	left     int // quarries whose hunt is not over
	lap      int // steps
}

func newHunter(e *Engine) hunter {
	h := hunter{engine: e, share: kernel.WatchSlots}
	for _, takes := range groupTakes(e.splits) {
		h.groups = append(h.groups, takeGroup{takes: takes, watches: make([]kernel.Watchlist, e.batchSize+farthestPair)})
		h.share = min(h.share, kernel.WatchSlots/len(takes))
	}
	return h
}

// hunt decides the values of each quarry from its next one on, up to its first gap at
// least, and as a rule up to the wanted number of gaps.
func (h *hunter) hunt(ctx context.Context, quarries []quarry, wanted int) error {
	tiles := h.engine.layout.hunted
	h.quarries, h.wanted, h.left, h.lap = quarries, wanted, len(quarries), len(tiles)
	for g := range h.groups {
		clear(h.groups[g].watchesFor(len(quarries)))
	}
	for i := range quarries {
		quarries[i].gaps, quarries[i].busy = 0, 0
		h.refill(i, h.lap-1)
	}
	for step := 0; h.left > 0; step++ {
		if err := budget.Stopped(ctx); err != nil {
			return err
		}
		// From the middle down: values that are hard to reach tend to need two large parts.
		tile := tiles[h.lap-1-step%h.lap]
		for g := range h.groups {
			h.seek(&h.groups[g], tile, step)
		}
		if step >= h.lap-1 {
			h.noteGaps(step)
		}
	}
	return nil
}

// seek looks in a tile for the values on a group's watches.
func (h *hunter) seek(group *takeGroup, tile span, step int) {
	watches := group.watchesFor(len(h.quarries))
	for i := range watches {
		w := &watches[i]
		splits := h.engine.strip.splits(h.quarries[0].heap - group.largerTake() + i)
		for from := tile.first; w.Active != 0; {
			part := kernel.Seek(w, &splits, from, tile.end)
			h.effort.sought += int64(part - from)
			if part == tile.end {
				break
			}
			for hits := w.Slots(splits.At(part)); hits != 0; hits &= hits - 1 {
				hit := bits.TrailingZeros8(hits)
				h.noteOption(i-group.largerTake()+group.takes[hit/h.share], hit%h.share, step)
			}
			from = part &^ (kernel.PairStep - 1)
		}
	}
}

// noteOption adds the value in a slot of quarry i to its options.
func (h *hunter) noteOption(i, slot, step int) {
	q := &h.quarries[i]
	q.options.add(q.slots[slot].value)
	h.effort.found++
	h.toggle(i, slot)
	h.refill(i, step+h.lap) // the next value has missed a part of this tile
}

// noteGaps deals with the values that have lasted a whole lap.
func (h *hunter) noteGaps(step int) {
	for i := range h.quarries {
		q := &h.quarries[i]
		var lasted byte
		for busy := q.busy; busy != 0; busy &= busy - 1 {
			slot := bits.TrailingZeros8(busy)
			if q.slots[slot].lastStep == step {
				lasted |= 1 << slot
			}
		}
		if lasted == 0 {
			continue
		}
		// Values get their slots in order, so these are below all that are still in doubt.
		q.gaps += bits.OnesCount8(lasted)
		if q.gaps >= h.wanted {
			h.end(i, q.lowestIn(q.busy&^lasted))
			continue
		}
		for ; lasted != 0; lasted &= lasted - 1 {
			h.toggle(i, bits.TrailingZeros8(lasted))
		}
		h.refill(i, step+h.lap)
	}
}

// refill gives the free slots of quarry i to the next values in doubt, which are to be
// sought until a step. It ends the quarry's hunt if that has no more to decide.
func (h *hunter) refill(i, lastStep int) {
	q := &h.quarries[i]
	for q.gaps < h.wanted && bits.OnesCount8(q.busy) < h.share {
		q.next = q.options.missingFrom(q.next)
		value := q.next
		decided := h.engine.samplesDecide(q.heap, value)
		if !decided && value >= q.siftedBelow {
			if q.busy != 0 || q.gaps > 0 {
				break // the heap's value may be lower, and sifting is dear
			}
			h.siftFrom(q, value)
			continue
		}
		q.next++
		if decided || h.lap == 0 {
			q.gaps++
			continue
		}
		free := bits.TrailingZeros8(^q.busy)
		q.slots[free] = slot{uint16(value), lastStep}
		h.toggle(i, free)
	}
	if q.busy == 0 {
		h.end(i, q.next)
	}
}

// end ends the hunt of quarry i, whose lowest value in doubt is given.
func (h *hunter) end(i, inDoubt int) {
	h.quarries[i].exactBelow, h.quarries[i].busy = inDoubt, 0
	h.left--
	for g := range h.groups {
		group := &h.groups[g]
		for k, take := range group.takes {
			group.watches[i+group.largerTake()-take].Active &^= (1<<h.share - 1) << (k * h.share)
		}
	}
}

// siftFrom gives a quarry the values of its sifted splits from one on, up to the ceiling
// or the end of the page.
func (h *hunter) siftFrom(q *quarry, value int) {
	e := h.engine
	q.siftedBelow = roundUp(value+1, kernel.PageSize)
	if value < e.layout.ceiling {
		q.siftedBelow = min(q.siftedBelow, e.layout.ceiling)
	}
	for _, piece := range e.layout.sifted {
		for _, take := range e.splits {
			e.sift(q.options, q.heap-take, piece, value, q.siftedBelow)
			h.effort.sifted += int64(piece.size())
		}
	}
}

// toggle puts the value in a slot of quarry i on the watches of its totals, or takes it off.
func (h *hunter) toggle(i, slot int) {
	q := &h.quarries[i]
	q.busy ^= 1 << slot
	for g := range h.groups {
		group := &h.groups[g]
		for k, take := range group.takes {
			group.watches[i+group.largerTake()-take].Toggle(k*h.share+slot, q.slots[slot].value)
		}
	}
}
