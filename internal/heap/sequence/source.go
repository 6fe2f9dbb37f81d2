package sequence

import (
	"context"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/heap/engine"
	"github.com/kayles-go/kayles/internal/heap/engine/general"
	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/table"
)

// A Source says what a Sequence holds, and where it gets that from.
type Source struct {
	rule     rule.Rule
	outcomes bool  // the values are lowered to 0 and 1
	stored   int64 // how many heaps are kept before a stream is considered; tests lower it

	compute newEngine // works on any table of values that follow the rule
	fill    newEngine // works on the table that begins at heap 0
}

// A newEngine returns an engine that extends a table.
type newEngine func(*table.Table, budget.Budget) engine.Engine

// Computed is the source that computes a rule's values.
func Computed(r rule.Rule) Source {
	compute := func(values *table.Table, b budget.Budget) engine.Engine { return engine.New(r, values, b) }
	return Source{rule: r, stored: alwaysStored, compute: compute, fill: compute}
}

func winsAndLosses(r rule.Rule) Source {
	compute := func(values *table.Table, _ budget.Budget) engine.Engine { return general.NewOutcomes(r, values) }
	return Source{rule: r, stored: alwaysStored, outcomes: true, compute: compute, fill: compute}
}

// Shifted is the source for a rule whose heap n has the value of heap n+offset of
// another sequence, or 0 if there is no such heap. It copies the values that it stores.
// What it streams it computes, as a proof must know how each heap was confirmed.
func Shifted(r rule.Rule, other *Sequence, offset int64) Source {
	source := Computed(r)
	source.fill = func(values *table.Table, _ budget.Budget) engine.Engine {
		return &copier{from: other, offset: offset, values: values}
	}
	return source
}

// A copier is an engine that computes nothing.
type copier struct {
	from   *Sequence
	offset int64
	values *table.Table
	buffer [chunkSize]uint64
}

func (c *copier) Bytes() int64 { return 8 * chunkSize }

func (c *copier) Extend(ctx context.Context, length int64) error {
	values, first := c.buffer[:min(length-c.values.Len(), chunkSize)], c.values.Len()+c.offset
	if first < 0 {
		table.Append(c.values, make([]uint8, min(-first, int64(len(values))))...)
		return nil
	}
	known, err := c.from.Reach(ctx, first+int64(len(values))-1)
	if err == nil {
		err = known.Read(ctx, values, first)
	}
	if err == nil {
		table.Append(c.values, values...)
	}
	return err
}
