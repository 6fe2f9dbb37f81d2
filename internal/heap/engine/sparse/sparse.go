// Package sparse computes the values of an octal game in which few heaps are rare
// under some mask. It guesses each value from the rare heaps alone, many heaps at
// a time, and then confirms the guesses in bulk. A wrong guess is a new rare heap,
// and everything after it is guessed again. Only confirmed values reach the table.
// docs/algorithms.md has the whole argument.
package sparse

import (
	"context"
	"errors"
	"time"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/crew"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/sparsity"
	"github.com/kayles-go/kayles/internal/heap/table"
	"github.com/kayles-go/kayles/internal/kernel"
)

const (
	// MaxValue is the largest value that the engine handles.
	MaxValue = 16*kernel.MostPlanes - 1
	// maxRareHeap keeps a distance within 32 bits.
	maxRareHeap = 1<<31 - 1

	sliceOfWork   = 10 * time.Millisecond
	shortestChunk = 64      // heaps guessed before they are confirmed, after a wrong guess
	longestChunk  = 1 << 14 // and after many right ones
	overlapFrom   = 1 << 11 // a shorter chunk is likely wrong, so nothing is guessed past it
)

// ErrWideValue says that the next heap's value may be above MaxValue.
var ErrWideValue = errors.New("value too wide for the sparse engine")

// An Engine extends a table for an octal rule, or one with an unequal split.
type Engine struct {
	values    *table.Table
	crew      *crew.Crew
	memory    int64
	guesser   guesser
	confirmer confirmer
	stale     bool        // whether the guesser must be restarted at the table's end
	decode    [2][]uint16 // the common value of each code, by a heap's parity
}

// Start returns the least length of table from which an engine can carry on.
// Every move is then possible, and none takes a whole heap.
func Start(r rule.Rule) int64 { return int64(r.Last()) + blockSize }

// New returns an engine that carries on from the values in the table, of which
// rare lists the rare heaps in order. It may take up to memory bytes.
func New(r rule.Rule, values *table.Table, mask sparsity.Mask, rare []int64, workers *crew.Crew, memory int64) *Engine {
	singles, splits := r.Takes(rule.OneHeap), r.Takes(rule.TwoHeaps)
	e := &Engine{values: values, crew: workers, memory: memory, stale: true}
	e.guesser = newGuesser(mask, singles, splits)
	for _, heap := range rare {
		e.guesser.addRare(heap, uint16(values.At(heap)))
	}
	e.confirmer = confirmer{mask: mask, bitmaps: bitmaps{comb: newComb(splits)}, chunk: chunk{confirmed: values}, crew: workers, checkers: make([]checker, (workers.Size()+1)/2)}
	for i := range e.confirmer.checkers {
		e.confirmer.checkers[i].searcher = searcher{rule: r, singles: singles, splits: splits}
	}
	recent := make([]uint16, min(values.Len()/4, longestChunk))
	table.Read(values, recent, values.Len()-int64(len(recent)))
	e.track(int(mask.Code(kernel.Max(recent)))/8 + 1)
	return e
}

// Mask returns the mask that the engine was made with.
func (e *Engine) Mask() sparsity.Mask { return e.guesser.mask }

// RareHeaps returns how many heaps are rare, and the last of them.
func (e *Engine) RareHeaps() (count int, last int64) {
	if count = len(e.guesser.rare); count > 0 {
		last = e.guesser.rare[count-1].heap
	}
	return count, last
}

// WitnessReach bounds the small part of every move that has confirmed a heap so far.
// It passes 2^17 only if some heap had no nearer move to a value that it needed, so
// it does not depend on threads, timing or kernels.
func (e *Engine) WitnessReach() int64 { return max(longestReach, e.confirmer.witnessBound) }

// Bytes returns the memory that the engine takes.
func (e *Engine) Bytes() int64 {
	bytes := int64(8 * (cap(e.guesser.recurrence.Ring) + cap(e.confirmer.bitmaps.bits)))
	if w := e.guesser.window; w != nil {
		bytes += windowBytes(int64(w.size), w.planeCount())
	}
	return bytes
}

// Cost estimates the cycles that a heap takes on one core, to compare engines.
// rate is the share of new heaps that are rare.
func Cost(r rule.Rule, heap int64, largest uint32, rare int64, rate float64) float64 {
	work := float64(rare) * float64(largest/16+1)
	guess := 40 + float64(largest) + work/float64(kernel.VectorBytes())
	search := float64(heap) * float64(r.CountTakes(rule.TwoHeaps)) * 2 / float64(kernel.VectorBytes())
	return guess + rate*(guess*float64(r.Last()+blockSize)+search+float64(largest)*600+10000)
}

// Spent returns about how many cycles have gone into searches that taught nothing,
// which Cost cannot foresee.
func (e *Engine) Spent() float64 {
	return float64(e.confirmer.wasted()) * 6 / float64(min(kernel.VectorBytes(), 32))
}

// Extend appends a few milliseconds' worth of values, short of the given length.
// While one chunk is confirmed, the next is guessed.
func (e *Engine) Extend(ctx context.Context, length int64) error {
	g := &e.guesser
	for before, start := e.values.Len(), time.Now(); e.values.Len() < length && (e.values.Len() == before || time.Since(start) < sliceOfWork); {
		if err := budget.Stopped(ctx); err != nil {
			return err
		}
		first := e.values.Len()
		if e.stale {
			if err := e.restart(); err != nil {
				return err
			}
		}
		_, lastRare := e.RareHeaps()
		size := min(max((first-lastRare)/2, first/int64(8*len(g.rare)+8), shortestChunk), longestChunk)
		end := min(first+size, length)
		tracked := e.guessUpTo(end)
		end = min(end, g.known)

		v := verdict{end: end}
		if end > first {
			w, c := g.window, &e.confirmer
			c.chunk.guessed = append(c.chunk.guessed[:0], w.codes[w.index(first):w.index(end)]...)
			job := e.crew.Start(1, func(int) {
				e.decodeChunk()
				v = c.confirm(ctx)
			})
			if tracked && size >= overlapFrom && e.crew.Size() > 1 {
				e.guessUpTo(min(end+size, length))
			}
			job.Wait()
		}
		switch {
		case v.err != nil:
			return v.err
		case v.miss:
			g.addRare(v.end, v.rare)
			e.stale = true
		case !tracked && g.targets == kernel.MostPlanes:
			return ErrWideValue
		case !tracked:
			e.track(min(g.targets+1+g.targets/16, kernel.MostPlanes))
		}
	}
	return nil
}

// guessUpTo guesses the heaps below end, and reports false if it stopped short at a
// code that is not tracked.
func (e *Engine) guessUpTo(end int64) bool {
	g := &e.guesser
	if g.known >= end || g.stuck {
		return g.known >= end
	}
	if end+runSize > g.window.end() {
		keepFrom := min(g.next, g.restartAt(end-2*longestChunk)) - g.reach()
		g.window.slide(max(keepFrom&^63, g.window.base), g.known)
	}
	g.stuck = !g.guess(end)
	return g.known >= end
}

// decodeChunk turns the codes that the confirmer was handed into values.
func (e *Engine) decodeChunk() {
	c := &e.confirmer.chunk
	first := c.first()
	for parity := range int64(2) {
		decode, values := e.decode[(first+parity)&1], c.guessed
		for i := int(parity); i < len(values); i += 2 {
			values[i] = decode[values[i]]
		}
	}
}

// track makes the guesser track as many planes of codes.
func (e *Engine) track(planes int) {
	e.guesser.targets, e.stale = planes, true
	for parity := range e.decode {
		for code := len(e.decode[parity]); code < 8*planes; code++ {
			e.decode[parity] = append(e.decode[parity], e.guesser.mask.CommonValue(int64(parity), uint16(code)))
		}
	}
}

// restart drops the guesses past the table's end, with a new window if the old one
// is too short or has too few planes.
func (e *Engine) restart() error {
	g, known := &e.guesser, e.values.Len()
	base := (g.restartAt(known) - g.reach()) &^ 63
	span := g.reach() + int64(g.splits[len(g.splits)-1]) + 2*longestChunk + 4*blockSize
	if w := g.window; w != nil && w.base <= base && span <= int64(w.size) && g.targets <= w.planeCount() {
		if _, lastRare := e.RareHeaps(); lastRare == known-1 {
			w.codes[w.index(lastRare)] = kernel.NoCode
			w.mark(lastRare &^ (runSize - 1))
		}
	} else if err := e.rebuildWindow(base, span+span/2); err != nil {
		return err
	}
	g.restart(known, e.crew)
	e.stale, g.stuck = false, false
	return nil
}

// rebuildWindow reads a new window from the table.
func (e *Engine) rebuildWindow(base, size int64) error {
	g, known := &e.guesser, e.values.Len()
	planes := min(max(g.targets+1, int(g.mask.Code(uint16(e.values.Max())))/8+1), kernel.MostPlanes)
	if need := windowBytes(size, planes); need > e.memory || size > maxRareHeap {
		return fault.Limitf("going on from heap %d takes another %s of memory, which is more than is allowed", known, fault.Bytes(need))
	}
	base -= g.reach() / 4 &^ 63 // each new rare heap needs a few heaps more
	first := max(base, 1)
	if !e.values.Holds(first, known) {
		return table.ErrDropped
	}
	w := newWindow(base, int(size), planes)
	codes := w.codes[w.index(first):w.index(known)]
	table.Read(e.values, codes, first)
	for i, value := range codes {
		if codes[i] = g.mask.Code(value); g.mask.Rare(first+int64(i), value) {
			codes[i] = kernel.NoCode
		}
	}
	for heap := first &^ (runSize - 1); heap < known; heap += runSize {
		w.mark(heap)
	}
	g.window = w
	return nil
}
