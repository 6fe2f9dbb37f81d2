package budget

import (
	"context"
	"errors"
	"runtime"
)

// Stopped returns the context's error if the work must stop. All long work asks here,
// directly or through a Poller. WebAssembly has no preemption, so there a busy loop
// must step aside before a deadline's timer can fire.
func Stopped(ctx context.Context) error {
	if runtime.GOARCH == "wasm" {
		runtime.Gosched()
	}
	return ctx.Err()
}

// IsStop reports whether an error comes from [Stopped].
func IsStop(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// pollEvery is about a tenth of a millisecond of table look-ups.
const pollEvery = 1 << 16

// A Poller counts work, and looks at its context once in a while.
type Poller struct {
	Context context.Context
	Tick    func() // if not nil, called at each look
	work    int
}

// Spend counts some work.
func (p *Poller) Spend(work int) { p.work = min(p.work+min(work, pollEvery), pollEvery) }

// After counts some work, and returns the context's error if it is time to look.
func (p *Poller) After(work int) error {
	p.Spend(work)
	if p.work < pollEvery {
		return nil
	}
	return p.look()
}

func (p *Poller) look() error {
	p.work = 0
	if p.Tick != nil {
		p.Tick()
	}
	return Stopped(p.Context)
}
