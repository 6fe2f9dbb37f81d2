package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/crew"
	"github.com/kayles-go/kayles/internal/heap/engine/dense"
	"github.com/kayles-go/kayles/internal/heap/engine/general"
	"github.com/kayles-go/kayles/internal/heap/engine/sparse"
	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/sparsity"
	"github.com/kayles-go/kayles/internal/heap/table"
)

// mostDigits bounds the one-heap digits, and the splitting ones, that the vector
// engines take. They pay for each digit; the general engine pays for each run.
const mostDigits = 64

// vectorized reports whether the vector engines take a rule.
func vectorized(r rule.Rule) bool {
	return sparsity.Applies(r) && r.CountTakes(rule.TwoHeaps) <= mostDigits && r.CountTakes(rule.OneHeap) <= mostDigits
}

// octal runs a game on the dense or the sparse engine, and chooses again from time
// to time, as the best mask and its rare heaps change.
type octal struct {
	Engine // the one in use, or nil before the first choice
	rule   rule.Rule
	values *table.Table
	budget budget.Budget
	crew   *crew.Crew

	census  sparsity.Census
	counted int64 // heaps in the census

	nextLength int64   // at which a dense engine is reconsidered
	rare       int     // heaps that were rare at the last choice
	spent      float64 // the sparse engine's Spent at that time
	searchCost float64 // and its latest rate, in cycles a heap
}

func newOctal(r rule.Rule, values *table.Table, c budget.Budget) *octal {
	return &octal{rule: r, values: values, budget: c, crew: crew.New(c.Threads), counted: 1}
}

func (o *octal) Bytes() int64 {
	if o.Engine == nil {
		return 0
	}
	return o.Engine.Bytes()
}

func (o *octal) Extend(ctx context.Context, length int64) error {
	if o.choiceIsDue() {
		if err := o.choose(ctx); err != nil {
			return err
		}
	}
	if _, isDense := o.Engine.(*dense.Engine); isDense {
		length = min(length, o.nextLength)
	}
	err := o.Engine.Extend(ctx, length)
	switch {
	case errors.Is(err, sparse.ErrWideValue) && o.values.Head() < o.values.Len():
		return table.ErrDropped
	case errors.Is(err, sparse.ErrWideValue):
		o.useDense()
	case errors.Is(err, dense.ErrWideValue):
		o.Engine = general.New(o.rule, o.values, o.budget)
	default:
		return err
	}
	if o.values.Len() == length {
		return nil
	}
	return o.Engine.Extend(ctx, length)
}

func (o *octal) choiceIsDue() bool {
	switch e := o.Engine.(type) {
	case nil:
		return true
	case *dense.Engine:
		return o.values.Len() >= o.nextLength
	case *sparse.Engine:
		rare, _ := e.RareHeaps()
		if o.values.Head() < o.values.Len() {
			return false // the mask is all that vouches for the heaps dropped
		}
		return rare >= o.rare+o.rare/4+16 || rare > o.rare && o.values.Len() >= 2*o.counted || o.searchesTooMuch(e)
	}
	return false
}

// searchesTooMuch reports whether a sparse engine has, since the last choice, spent
// more on searches alone than a dense one would have in all. It notes how much.
func (o *octal) searchesTooMuch(e *sparse.Engine) bool {
	length := o.values.Len()
	if length-o.counted < length/3 {
		return false
	}
	o.searchCost = (e.Spent() - o.spent) / float64(length-o.counted)
	return o.searchCost > dense.Cost(length, o.values.Max())
}

// choose takes the engine that promises the next heaps sooner.
func (o *octal) choose(ctx context.Context) error {
	length, largest := o.values.Len(), o.values.Max()
	if largest > dense.MaxValue {
		o.Engine = general.New(o.rule, o.values, o.budget)
		return nil
	}
	if length < sparse.Start(o.rule) || largest > sparse.MaxValue {
		o.useDense()
		return nil
	}
	if err := o.takeCensus(ctx); err != nil {
		return err
	}
	mask, count := o.census.BestMask(o.rule)
	denseCost := dense.Cost(length, largest)
	if sparse.Cost(o.rule, length, largest, count, 0) > denseCost {
		o.useDense()
		return nil
	}
	rare, err := rareHeaps(ctx, o.values, mask, 1, length)
	if err != nil {
		return err
	}
	older, _ := slices.BinarySearch(rare, length-length/4)
	cost := o.searchCost + sparse.Cost(o.rule, length, largest, count, float64(len(rare)-older)/float64(length/4))
	current, isSparse := o.Engine.(*sparse.Engine)
	switch {
	case cost > denseCost && (!isSparse || cost > 1.5*denseCost):
		o.useDense()
	case !isSparse || current.Mask() != mask:
		o.useSparse(mask, rare)
	}
	o.rare = len(rare)
	if e, isSparse := o.Engine.(*sparse.Engine); isSparse {
		o.spent = e.Spent()
	}
	return nil
}

func (o *octal) useDense() {
	if _, isDense := o.Engine.(*dense.Engine); !isDense {
		o.Engine = dense.New(o.rule, o.values, o.crew)
	}
	o.nextLength = max(o.values.Len()+o.values.Len()/4, 2*sparse.Start(rule.Rule{}), sparse.Start(o.rule))
}

func (o *octal) useSparse(mask sparsity.Mask, rare []int64) {
	o.Engine = sparse.New(o.rule, o.values, mask, rare, o.crew, o.budget.Memory-o.values.Bytes())
}

// takeCensus counts the heaps that are not yet counted.
func (o *octal) takeCensus(ctx context.Context) error {
	o.census = append(o.census, make(sparsity.Census, 2*int(o.values.Max()+1)-len(o.census))...)
	return eachPiece(ctx, o.values, o.counted, o.values.Len(), func(first int64, values []uint16) {
		for i, value := range values {
			o.census[2*int(value)+int(first+int64(i))&1]++
		}
		o.counted = first + int64(len(values))
	})
}

// rareHeaps lists the rare ones among the heaps first up to end.
func rareHeaps(ctx context.Context, values *table.Table, mask sparsity.Mask, first, end int64) (rare []int64, err error) {
	err = eachPiece(ctx, values, first, end, func(first int64, values []uint16) {
		for i, value := range values {
			if mask.Rare(first+int64(i), value) {
				rare = append(rare, first+int64(i))
			}
		}
	})
	return rare, err
}

// eachPiece hands the values of the heaps first up to end to use, piece by piece.
func eachPiece(ctx context.Context, values *table.Table, first, end int64, use func(first int64, values []uint16)) error {
	buffer := make([]uint16, min(end-first, 1<<14))
	for ; first < end && budget.Stopped(ctx) == nil; first += int64(len(buffer)) {
		piece := buffer[:min(int64(len(buffer)), end-first)]
		table.Read(values, piece, first)
		use(first, piece)
	}
	return budget.Stopped(ctx)
}
