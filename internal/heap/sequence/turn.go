package sequence

import (
	"context"

	"github.com/kayles-go/kayles/internal/base/budget"
)

// A turn is a lock that is granted in order, and whose wait ends with a context.
type turn chan struct{}

func newTurn() turn { return make(turn, 1) }

func (t turn) take(ctx context.Context) error {
	if err := budget.Stopped(ctx); err != nil {
		return err
	}
	select {
	case t <- struct{}{}:
		return nil
	case <-ctx.Done():
		return budget.Stopped(ctx)
	}
}

func (t turn) release() { <-t }
