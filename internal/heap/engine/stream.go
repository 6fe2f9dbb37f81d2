package engine

import (
	"context"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/heap/engine/sparse"
	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/sparsity"
	"github.com/kayles-go/kayles/internal/heap/table"
)

// Sparse returns the mask of an engine that is now on the sparse method, and how
// many of the first and of the last heaps its guesses read. Such an engine goes on
// when the table drops its middle, and returns table.ErrDropped if it needs that.
func Sparse(e Engine) (mask sparsity.Mask, reach int64, ok bool) {
	if o, isOctal := e.(*octal); isOctal {
		if s, isSparse := o.Engine.(*sparse.Engine); isSparse {
			_, lastRare := s.RareHeaps()
			return s.Mask(), lastRare + sparse.Start(o.rule), true
		}
	}
	return sparsity.Mask{}, 0, false
}

// Resume returns an engine for a table with a gap, in which and after which the mask
// makes no heap rare.
func Resume(ctx context.Context, r rule.Rule, values *table.Table, mask sparsity.Mask, c budget.Budget) (Engine, error) {
	_, tailFirst := values.Gap()
	if !vectorized(r) || min(values.Head(), values.Len()-tailFirst) < sparse.Start(r) {
		return nil, table.ErrDropped
	}
	rare, err := rareHeaps(ctx, values, mask, 1, values.Head())
	if err != nil {
		return nil, err
	}
	o := newOctal(r, values, c)
	o.useSparse(mask, rare)
	return o, nil
}
