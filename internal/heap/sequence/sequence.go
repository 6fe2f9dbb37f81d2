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
// A dilated rule has no stages. Its stretcher reads the Sequence of the smaller rule.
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
)

// A Sequence holds the values of heaps 0, 1, 2, ... It is safe for concurrent use.
type Sequence struct {
	job
	store  store
	saver  *saver
	chaser *chaser

	growing turn // guards stage
	stage   stage

	stretcher *stretcher // if not nil, it takes the place of the stage and the chaser

	// WinsAndLosses returns the sequence that holds 0 for a lost heap and 1 for a won
	// one, in a game without splits. It shares the budget, and keeps no checkpoint.
	WinsAndLosses func() *Sequence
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
	s := &Sequence{job: j, saver: &saver{job: j, path: checkpoint}, chaser: newChaser(j), growing: newTurn()}
	s.stage = &opening{job: j, saver: s.saver}
	s.store.publish(s.stage.known())
	s.WinsAndLosses = sync.OnceValue(func() *Sequence { return New(winsAndLosses(source.rule), b, "") })
	return s
}

// Rule returns the rule whose values these are.
func (j job) Rule() rule.Rule { return j.source.rule }

// Memory returns the job's budget in bytes.
func (j job) Memory() int64 { return j.budget.Memory }

// Known returns what has been computed and proved so far.
func (s *Sequence) Known() *Known { return s.store.latest.Load() }

// A stage is one way to get further values, with the prover that suits it.
type stage interface {
	// step does a few milliseconds' work short of the given length: it computes values,
	// or looks for the period when that is due. It returns the stage for the next step.
	step(ctx context.Context, length int64) (stage, error)
	// look searches the values so far for a period, whether or not that is due.
	look(ctx context.Context) error
	known() Known
}

// step has the stage take a step, unless another goroutine's have made that needless.
func (s *Sequence) step(ctx context.Context, length int64) error {
	if s.stretcher != nil {
		return s.stretcher.step(ctx, length)
	}
	_, err := s.inTurn(ctx, func() (err error) {
		if !s.Known().Covers(length - 1) {
			s.stage, err = s.stage.step(ctx, length)
		}
		return err
	})
	return err
}

// inTurn lets work change the stage, and shows the outcome to the observers.
// Goroutines take turns step by step, so a short request is not held up by a long one.
func (s *Sequence) inTurn(ctx context.Context, work func() error) (*Known, error) {
	if err := s.growing.take(ctx); err != nil {
		return nil, s.stopped(err)
	}
	defer s.growing.release()
	err := work()
	known := s.store.publish(s.stage.known())
	if err != nil {
		return known, s.stopped(err)
	}
	return known, s.saver.observe(known, nil)
}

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
