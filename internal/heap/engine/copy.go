package engine

import (
	"context"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/heap/table"
)

// A copier computes nothing: it takes the values that an equivalent rule has.
type copier struct {
	source budget.Source
	values *table.Table
	buffer [1024]uint32
}

// Copy returns an engine that takes its values from a source.
func Copy(source budget.Source, values *table.Table) Engine {
	return &copier{source: source, values: values}
}

func (c *copier) Bytes() int64 { return 4 * int64(len(c.buffer)) }

func (c *copier) Extend(ctx context.Context, length int64) error {
	values := c.buffer[:min(length-c.values.Len(), int64(len(c.buffer)))]
	if err := c.source(ctx, values, c.values.Len()); err != nil {
		return err
	}
	table.Append(c.values, values...)
	return nil
}
