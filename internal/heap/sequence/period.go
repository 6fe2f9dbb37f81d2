package sequence

import (
	"context"
	"time"

	"github.com/kayles-go/kayles/internal/heap/proof/period"
	"github.com/kayles-go/kayles/internal/heap/proof/window"
)

// A Finding is what a search for the period has established.
type Finding struct {
	period.Result
	Heaps int64 // how many it rests on
}

// Period computes values until a period is proved or there are as many as length. If
// the context ends or memory runs out first, the error comes with what was known then.
func (s *Sequence) Period(ctx context.Context, length int64) (Finding, error) {
	return s.supplier.period(ctx, length)
}

func (c *computer) period(ctx context.Context, length int64) (Finding, error) {
	known, err := c.search(ctx, length, func(*Known) bool { return false })
	if err != nil {
		known = c.lastLook(ctx)
	}
	if known.Proof.Theorem == window.Theorem { // the stream went further only to find the period
		return Finding{known.Proof, known.Proof.Needs}, err
	}
	return Finding{known.Proof, max(known.Len(), c.chaser.heaps.Load())}, err
}

// search looks for a proof in as many as length heaps, unless fewer are enough.
func (c *computer) search(ctx context.Context, length int64, enough func(*Known) bool) (*Known, error) {
	done := func(k *Known) bool { return k.Proof.Proved || enough(k) }
	if err := c.growUntil(ctx, min(length, c.chaser.heapsToStore()), done); err != nil {
		return nil, err
	}
	known := c.Known()
	switch {
	case done(known):
		return known, nil
	case known.Len() >= length:
		return c.look(ctx)
	}
	result, err := c.chaser.chase(ctx, known, length)
	if !result.Proved {
		return known, err
	}
	return c.store.accept(result), nil
}

// look searches the values computed so far.
func (c *computer) look(ctx context.Context) (*Known, error) {
	return c.inTurn(ctx, func() error { return c.stage.look(ctx) })
}

// grace is how long a search that has been stopped may take to sum up.
const grace = 50 * time.Millisecond

// lastLook brings the pattern up to date after work has stopped: the heaps since the
// look before may have broken it, or shown one.
func (c *computer) lastLook(ctx context.Context) *Known {
	known := *c.Known()
	if known.Proof.Proved || period.HasBoundedState(c.Rule()) { // its period is proved as soon as it shows
		return &known
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if latest, _ := c.look(ctx); latest != nil { // out of time, it gives what it has
		return latest
	}
	known.Proof = period.Result{}
	return &known
}
