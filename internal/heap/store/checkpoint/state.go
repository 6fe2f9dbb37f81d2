package checkpoint

import (
	"github.com/kayles-go/kayles/internal/heap/sparsity"
	"github.com/kayles-go/kayles/internal/heap/table"
	"github.com/kayles-go/kayles/internal/heap/tally"
)

// State is what a checkpoint holds.
type State struct {
	Values *table.Table // the first values, without a gap
	Stream *Stream      // nil unless a stream has got past them
	Tally  *tally.Tally // nil unless a summary has
}

// A Stream is a run past the first values, of which only some windows are kept.
type Stream struct {
	StreamHead
	Windows *table.Table // their values, end to end
}

// StreamHead is a stream record.
type StreamHead struct {
	Mask    sparsity.Mask // no heap past the first values is rare under it
	Largest uint32        // value
	Length  int64         // how many heaps are confirmed
	Reach   int64         // bounds the small part of their witnesses

	First, Stride, Width int64 // window i is Width heaps from First+i*Stride on
}

// depth returns how many heaps a state's stream and tally have got to.
func (s State) depth() (streamed, tallied int64) {
	if s.Stream != nil {
		streamed = s.Stream.Length
	}
	if s.Tally != nil {
		tallied = s.Tally.Heaps
	}
	return streamed, tallied
}

// furthest returns how many heaps any part of a state has got to.
func (s State) furthest() int64 {
	streamed, tallied := s.depth()
	return max(s.Values.Len(), streamed, tallied)
}

// merge returns the deeper of each part of two states of one rule, so that no run throws
// away another's work. It reports whether more than the first values has changed.
func (s State) merge(newer State) (merged State, changed bool) {
	streamed, tallied := s.depth()
	newStreamed, newTallied := newer.depth()
	if newer.Values.Len() > s.Values.Len() {
		s.Values = newer.Values
	}
	if newStreamed > max(streamed, s.Values.Len()) {
		s.Stream, changed = newer.Stream, true
	}
	if newTallied > max(tallied, s.Values.Len()) {
		s.Tally, changed = newer.Tally.Clone(), true
	}
	return s, changed
}
