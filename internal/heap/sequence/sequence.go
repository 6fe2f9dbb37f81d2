// Package sequence computes one game's values as they are needed, and proves their
// period on the way. Work runs one way:
//
//	engine → grower → observers: the store, the checkpoint
//
// A stage pairs a grower with the prover that suits it. The storing stage keeps every
// value. The streaming stage takes over in a long game with a sparse space, and keeps
// only marks from which values are computed again. After each step the observers are
// shown what is Known. That is immutable, so readers need no lock and never wait.
//
// All that is the work of a computer, one of the two suppliers that a Sequence may have.
// The other is a stretcher, which serves a dilated rule from the smaller rule's Sequence.
package sequence

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/notation"
	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/store/certificate"
)

// A Sequence holds the values of heaps 0, 1, 2, ... It is safe for concurrent use.
type Sequence struct {
	job
	store    store
	saver    *saver
	supplier supplier

	// WinsAndLosses returns the sequence that holds 0 for a lost heap and 1 for a won
	// one, in a game without splits. It shares the budget, and keeps no checkpoint.
	WinsAndLosses func() *Sequence
}

// A supplier gets a Sequence its values, and publishes them in its store.
type supplier interface {
	// step does a few milliseconds' work towards the given length, unless that is known.
	step(ctx context.Context, length int64) error
	// mayGrowTo reports whether growth could get to a length before memory ends it.
	mayGrowTo(length int64) bool

	// These do the work of the Sequence's methods of like names, on valid arguments.
	admit(ctx context.Context, heap int64) error
	period(ctx context.Context, length int64) (Finding, error)
	counts(ctx context.Context, first, last int64) ([]int64, error)
	eachWithValue(ctx context.Context, search *valueSearch) error
	// baseCertificate certifies the rule that the sequence's own is a dilation of.
	baseCertificate(ctx context.Context, base rule.Rule) (*certificate.Certificate, error)
}

// A job is what all parts of a Sequence know of their task.
type job struct {
	source Source
	budget budget.Budget
}

// New returns a sequence that has computed nothing yet. It keeps its progress in a
// checkpoint, unless that path is "".
func New(source Source, b budget.Budget, checkpoint string) *Sequence {
	j := job{source: source, budget: b}
	s := &Sequence{job: j, saver: &saver{job: j, path: checkpoint}}
	s.supplier = newComputer(s)
	s.WinsAndLosses = sync.OnceValue(func() *Sequence { return New(winsAndLosses(source.rule), b, "") })
	return s
}

// Rule returns the rule whose values these are.
func (j job) Rule() rule.Rule { return j.source.rule }

// Memory returns the job's budget in bytes.
func (j job) Memory() int64 { return j.budget.Memory }

// Known returns what has been computed and proved so far.
func (s *Sequence) Known() *Known { return s.store.latest.Load() }

// stopped adds to a cancellation how far the work got.
func (s *Sequence) stopped(err error) error { return s.stoppedAfter(s.Known().Len(), err) }

func (j job) stoppedAfter(heaps int64, err error) error {
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("stopped after %d heaps of %s: %w", heaps, j.ruleText(), err)
	}
	return err
}

func (j job) ruleText() string { return quoteRule(j.Rule()) }

func (j job) memoryText() string { return fault.Bytes(j.Memory()) }

func quoteRule(r rule.Rule) string { return fault.Quote(notation.FormatRule(r)) }
