// Package budget says what one job may use and when it must stop: threads, memory,
// cancellation and reports of progress. All parts of a job share one Budget.
package budget

import (
	"runtime"
	"sync/atomic"
)

// A Budget is what a job may use. Its copies draw on the same memory.
type Budget struct {
	Threads  int   // at least 1
	Memory   int64 // bytes for the tables of all parts together
	Progress func(Progress)

	held *atomic.Int64 // by all accounts
}

// withDefaults fills in what a user has left open.
func (b Budget) withDefaults() Budget {
	if cores := runtime.GOMAXPROCS(0); b.Threads < 1 || b.Threads > cores {
		b.Threads = cores
	}
	if b.Memory < 1 {
		b.Memory = defaultMemory()
	}
	b.Memory = min(b.Memory, mostMemory())
	if b.held == nil {
		b.held = new(atomic.Int64)
	}
	return b
}

// Share returns the budget of one of n workers that run at once. Each has memory of
// its own, so that what it can do does not depend on the others, and reports no progress.
func (b Budget) Share(n int) Budget {
	return Budget{Threads: max(b.Threads/n, 1), Memory: max(b.Memory/int64(n), 1), held: new(atomic.Int64)}
}

// An Account is one part's claim on a budget's memory. It is safe for concurrent use.
type Account struct {
	limit int64 // on all accounts together
	most  int64 // on this one
	all   *atomic.Int64
	own   atomic.Int64
}

// Open returns an account that holds nothing yet. A part that is thrown away before
// its job ends gives its memory back with Hold(0).
func (b Budget) Open() *Account { return b.OpenAtMost(b.Memory) }

// OpenAtMost is Open for a part that would fill any memory, and so must leave some.
func (b Budget) OpenAtMost(bytes int64) *Account {
	if b.held == nil {
		b.held = new(atomic.Int64)
	}
	return &Account{limit: b.Memory, most: bytes, all: b.held}
}

// Room returns how many bytes the part may hold in all: what the others have left.
func (a *Account) Room() int64 { return min(a.limit-a.all.Load()+a.own.Load(), a.most) }

// Hold notes how many bytes the part has now, and reports whether they fit.
func (a *Account) Hold(bytes int64) bool {
	all := a.all.Add(bytes - a.own.Swap(bytes))
	return all <= a.limit && bytes <= a.most
}
