package sequence

import (
	"context"

	"github.com/kayles-go/kayles/internal/heap/engine"
	"github.com/kayles-go/kayles/internal/heap/proof/period"
	"github.com/kayles-go/kayles/internal/heap/proof/window"
	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/sparsity"
	"github.com/kayles-go/kayles/internal/heap/table"
)

// A space is a mask with all of its rare heaps so far.
type space struct {
	rule     rule.Rule
	mask     sparsity.Mask
	rare     []int64
	lastRare int64        // or 0
	head     *table.Table // the first values, which go at least a window past the rare heaps
}

// newSpace returns the space of a mask that makes no heap of head rare from end on.
func newSpace(ctx context.Context, r rule.Rule, mask sparsity.Mask, head *table.Table, end int64) (*space, error) {
	rare, err := engine.RareHeaps(ctx, head, mask, end)
	if err != nil {
		return nil, err
	}
	s := &space{rule: r, mask: mask, rare: rare, head: head.Snapshot()}
	if len(rare) > 0 {
		s.lastRare = rare[len(rare)-1]
	}
	return s, nil
}

// A trace is the little that it takes to compute any streamed value again, or to go on.
type trace struct {
	space   *space
	marks   window.Marks
	length  int64 // heaps confirmed
	largest uint32
	reach   int64 // as in a window.Run
}

// rebuild returns a table of the trace's length that holds the head, and about so many
// of the latest values.
func (t trace) rebuild(ctx context.Context, head *table.Table, tail int64) (*table.Table, error) {
	const wholePages = ^int64(table.PageSize - 1)
	headEnd := (head.Len() + table.PageSize - 1) & wholePages
	// The marks to come are read from the tail. Heaps before the first mark are slow to reach.
	tailFirst := max(min(t.length-tail, t.marks.Start(t.marks.Count())), t.marks.First) & wholePages
	values, replays := head.Fork(), &replayer{space: t.space}
	if tailFirst <= headEnd || t.length-tailFirst < table.PageSize {
		return values, replays.appendTo(ctx, values, t.marks, head.Len(), t.length)
	}
	if err := replays.appendTo(ctx, values, t.marks, head.Len(), headEnd); err != nil {
		return nil, err
	}
	var latest table.Table
	if err := replays.appendTo(ctx, &latest, t.marks, tailFirst, t.length); err != nil {
		return nil, err
	}
	values.Join(&latest, tailFirst, t.largest)
	return values, nil
}

// A stream is the streamed values as they were at one moment. It is immutable.
type stream struct {
	trace
	values *table.Table // its gap is computed again on demand
	cache  *cache
}

// locate is Known.locate for a heap of the stream.
func (s *stream) locate(ctx context.Context, heap int64) (stretch, error) {
	switch first, end := s.values.Gap(); {
	case first == end || heap >= end:
		return stretch{values: s.values, first: heap, count: s.length - heap}, nil
	case heap < first:
		return stretch{values: s.values, first: heap, count: first - heap}, nil
	}
	piece, err := s.cache.piece(ctx, s.marks, heap/pieceSize)
	return stretch{values: piece, first: heap % pieceSize, count: pieceSize - heap%pieceSize}, err
}

// run returns the stream as the window theorem sees it.
func (s *stream) run(replays *replayer) window.Run {
	read := func(ctx context.Context, dst []uint16, first int64) error {
		if s.values.Holds(first, first+int64(len(dst))) {
			table.Read(s.values, dst, first)
			return nil
		}
		return replays.read(ctx, s.marks, dst, first)
	}
	return window.Run{Rule: s.space.rule, Mask: s.space.mask, LastRare: s.space.lastRare, Length: s.length, Reach: s.reach, Marks: s.marks, Read: read}
}

// Streamed returns the run behind a proof by the window theorem, with the rare heaps.
// The run reads values without a cache, and is for one goroutine at a time.
func (k *Known) Streamed() (run window.Run, rare []int64, ok bool) {
	if k.stream == nil {
		return window.Run{}, nil, false
	}
	return k.stream.run(&replayer{space: k.stream.space}), k.stream.space.rare, true
}

// vouchesFor reports whether the stream's rare heaps are all that there are below a heap.
func (s *stream) vouchesFor(heap int64, proof period.Result) bool {
	return heap < s.length || proof.Theorem == window.Theorem
}
