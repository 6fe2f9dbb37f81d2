package sparse

import (
	"context"
	"slices"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/crew"
	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/sparsity"
	"github.com/kayles-go/kayles/internal/heap/table"
	"github.com/kayles-go/kayles/internal/kernel"
)

// A Replay computes again the values of heaps that were confirmed earlier, none of
// them rare. It only guesses, on one goroutine, and checks nothing.
type Replay struct {
	guesser guesser
	alone   *crew.Crew
	span    int64 // how many heaps determine the next

	// Past the rare heaps only the parity of a heap matters, so every replay takes
	// place at the same small heaps. This is the next to hand out.
	next int64
}

// NewReplay returns a replay of a game whose rare heaps are all in the list. head
// holds the heaps up to the last of them, and is not kept.
func NewReplay(r rule.Rule, mask sparsity.Mask, head *table.Table, rare []int64) *Replay {
	p := &Replay{guesser: newGuesser(mask, r.Takes(rule.OneHeap), r.Takes(rule.TwoHeaps)), alone: crew.New(1), span: int64(r.Last())}
	for _, heap := range rare {
		p.guesser.addRare(heap, uint16(head.At(heap)))
		p.span = heap + int64(r.Last())
	}
	return p
}

// Start makes the replay carry on after window, the values of the heaps from first
// on. These lie past the last rare heap, and are as many as that heap's size plus
// the rule's largest take, and at least one.
func (p *Replay) Start(first int64, window []uint16) {
	p.next = 4*(p.span+blockSize) + (first+int64(len(window)))&1
	codes := make([]uint16, len(window))
	for i, value := range window {
		codes[i] = p.guesser.mask.Code(value)
	}
	p.restart(codes, max(p.guesser.targets, int(kernel.Max(codes))/8+1))
}

// restart makes the guesser track as many planes, and carry on from the codes of
// the heaps before the next.
func (p *Replay) restart(codes []uint16, planes int) {
	g := &p.guesser
	base := (g.restartAt(p.next) - g.reach() - p.span) &^ 63
	if g.window == nil || g.targets != planes {
		g.window = newWindow(base, int(3*(p.span+g.reach())+2*longestChunk), planes)
	}
	w, first := g.window, p.next-int64(len(codes))
	w.base, g.targets = base, planes
	for i := range w.codes[:w.index(p.next)+runSize] {
		w.codes[i] = kernel.NoCode
	}
	copy(w.codes[w.index(first):], codes)
	for heap := base; heap < p.next; heap += runSize {
		w.mark(heap)
	}
	g.restart(p.next, p.alone)
}

// Next fills dst with the values that follow. After an error the replay must be
// started again.
func (p *Replay) Next(ctx context.Context, dst []uint16) error {
	g := &p.guesser
	for len(dst) > 0 {
		if err := budget.Stopped(ctx); err != nil {
			return err
		}
		w, end := g.window, p.next+int64(min(len(dst), longestChunk))
		if end+runSize > w.end() {
			w.slide(max((g.restartAt(p.next)-g.reach()-p.span)&^63, w.base), max(g.known, g.next))
		}
		tracked := g.known >= end || g.guess(end)
		for ; p.next < min(end, g.known); p.next++ {
			dst[0], dst = g.mask.CommonValue(p.next, w.codes[w.index(p.next)]), dst[1:]
		}
		switch {
		case tracked || p.next < g.known:
		case g.targets == kernel.MostPlanes:
			return ErrWideValue
		default:
			p.restart(slices.Clone(w.codes[w.index(p.next-p.span):w.index(p.next)]), g.targets+1)
		}
	}
	return nil
}

// Bytes returns the memory that the replay takes once it has started.
func (p *Replay) Bytes() int64 {
	g := &p.guesser
	return windowBytes(3*(p.span+g.reach())+2*longestChunk, max(g.targets, 1)) + int64(8*cap(g.recurrence.Ring))
}
