package period

import (
	"context"

	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/table"
)

// A Reader gives windows of the values of a rule with bounded state, however far past
// its table, in little memory. It only moves forward.
type Reader struct {
	source source
	tape   *tape
	report func(heaps int64)
}

// NewReader returns a reader that tells report how many heaps it has passed. The table
// must be longer than the largest take.
func NewReader(r rule.Rule, values *table.Table, fill Fill, report func(heaps int64)) *Reader {
	return &Reader{source: newSource(r, values, fill), report: report}
}

// Read fills dst, which is no longer than a window, with the values from heap first on.
func (r *Reader) Read(ctx context.Context, dst []uint32, first int64) (err error) {
	if r.tape == nil {
		r.tape, err = r.source.tapeAt(ctx, 0)
	}
	for err == nil && r.tape.first < first {
		_, err = r.tape.advance(ctx, min(first-r.tape.first, r.source.stride()))
		r.report(r.tape.first)
	}
	if err == nil {
		copy(dst, r.tape.window)
	}
	return err
}
