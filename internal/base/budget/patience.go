package budget

import (
	"context"
	"time"
)

// patience is how long a call without a deadline looks for the period that alone
// could answer it.
const patience = 5 * time.Second

// WithPatience gives a deadline to a context that has none, for work that may never end.
func WithPatience(ctx context.Context) (context.Context, context.CancelFunc) {
	if _, hasDeadline := ctx.Deadline(); hasDeadline {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, patience)
}
