package graphsearch

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/kayles-go/kayles/internal/base/budget"
)

var (
	// ErrEffort reports that a search took the effort it was allowed.
	ErrEffort = errors.New("graphsearch: out of effort")
	errFull   = errors.New("graphsearch: table full")
)

// helpAfter is the work, some milliseconds' worth, after which more goroutines pay.
// See BenchmarkStream and BenchmarkValue in package figure.
const helpAfter = 1 << 16

// A run is one question, put to one or more workers.
type run struct {
	ctx     context.Context
	threads int
	effort  int64  // the most work allowed, or 0 for no bound
	report  func() // tells of progress
	help    func() // starts the other workers; nil once it has

	work    atomic.Int64
	_       [56]byte // keeps work, which is written often, off stopped's cache line
	stopped atomic.Bool
	once    sync.Once
	err     error
}

// stop ends the run. The first reason stands; nil means that the answer is in.
func (r *run) stop(err error) (first bool) {
	r.once.Do(func() { r.err, first = err, true })
	r.stopped.Store(true)
	return first
}

// attend does the chores that belong to the caller's goroutine.
func (r *run) attend() {
	r.report()
	work, stopped := r.work.Load(), budget.Stopped(r.ctx)
	switch {
	case stopped != nil:
		r.stop(stopped)
	case r.effort > 0 && work > r.effort:
		r.stop(ErrEffort)
	case r.help != nil && work > helpAfter:
		r.help()
		r.help = nil
	}
}
