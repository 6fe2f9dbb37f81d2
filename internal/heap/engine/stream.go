package engine

import (
	"context"
	"errors"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/crew"
	"github.com/kayles-go/kayles/internal/heap/engine/sparse"
	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/sparsity"
	"github.com/kayles-go/kayles/internal/heap/table"
)

// MaxStreamed is the largest value that a Stream handles.
const MaxStreamed = sparse.MaxValue

// ErrStreamEnded says that a Stream has met a heap that is rare, or that it cannot
// confirm from the values at hand. What that call appended to the table must not be used.
var ErrStreamEnded = errors.New("the stream cannot go on")

// CanStream reports whether a rule can have a Stream.
func CanStream(r rule.Rule) bool { return sparsity.Applies(r) && vectorized(r) }

// RareHeaps lists the heaps of a table below end that a mask makes rare.
func RareHeaps(ctx context.Context, values *table.Table, mask sparsity.Mask, end int64) ([]int64, error) {
	return rareHeaps(ctx, values, mask, 1, end)
}

// A Stream is an Engine that keeps to one mask and appends only common heaps. Its table
// may drop its middle, as long as a page or more stays at either end.
type Stream struct {
	engine *sparse.Engine
	rare   int
}

// NewStream returns a stream that carries on from a table whose rare heaps are listed.
func NewStream(r rule.Rule, values *table.Table, mask sparsity.Mask, rare []int64, b budget.Budget) *Stream {
	return &Stream{sparse.New(r, values, mask, rare, crew.New(b.Threads), b.Memory-values.Bytes()), len(rare)}
}

// Extend is as for an Engine, but may fail with ErrStreamEnded.
func (s *Stream) Extend(ctx context.Context, length int64) error {
	err := s.engine.Extend(ctx, length)
	if rare, _ := s.engine.RareHeaps(); rare > s.rare || errors.Is(err, table.ErrDropped) || errors.Is(err, sparse.ErrWideValue) {
		return ErrStreamEnded
	}
	return err
}

// Bytes is as for an Engine.
func (s *Stream) Bytes() int64 { return s.engine.Bytes() }

// WitnessReach bounds the small part of every witness that has confirmed a heap.
func (s *Stream) WitnessReach() int64 { return s.engine.WitnessReach() }
