package sequence

import (
	"context"
	"errors"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/heap/engine"
	"github.com/kayles-go/kayles/internal/heap/proof/period"
	"github.com/kayles-go/kayles/internal/heap/proof/window"
	"github.com/kayles-go/kayles/internal/heap/table"
)

// headGrowth is the factor by which the stored values grow after a stream has paused.
const headGrowth = 4

// streaming is the stage for a game whose rare heaps have ended. Its table keeps the
// first values and the latest, which is all that confirming needs, and drops the rest.
type streaming struct {
	*grower
	head   *grower // of the first values; it rests
	tail   int64   // how many of the latest values are kept
	marks  window.Marks
	saved  *budget.Account // for the marks and the prover's replays
	latest *stream

	prover  window.Prover
	replays *replayer // the prover's own, so that readers do not wait for a look
	result  period.Result
}

// startStreaming carries on from the end of the stored values.
func startStreaming(head *grower, space *space) *streaming {
	length := head.values.Len()
	t := trace{space: space, marks: window.NewMarks(space.lastRare, int64(space.rule.Last()))}
	t.reach = max(space.lastRare, length/2) // no split of a stored heap has a larger small part
	return newStreaming(head, t, head.values.Fork(), usualTail(t))
}

// usualTail returns how many of the latest values a stream keeps until it needs more.
func usualTail(t trace) int64 { return max(alwaysStored, 4*t.marks.Width) }

// resumeStreaming carries on from the end of a trace, whose latest values it replays.
func resumeStreaming(ctx context.Context, head *grower, t trace, tail int64) (*streaming, error) {
	tail = max(tail, table.PageSize)
	values, err := t.rebuild(ctx, head.values, tail)
	if err != nil {
		return nil, err
	}
	return newStreaming(head, t, values, tail), nil
}

func newStreaming(head *grower, t trace, values *table.Table, tail int64) *streaming {
	head.rest()
	s := &streaming{head: head, tail: tail, marks: t.marks, saved: head.budget.Open(), replays: &replayer{space: t.space}}
	s.marks.Windows = t.marks.Windows.Fork()
	s.grower = newGrower(head.job, values, func(values *table.Table, b budget.Budget) engine.Engine {
		return engine.NewStream(t.space.rule, values, t.space.mask, t.space.rare, b)
	})
	s.shared = head.values.Bytes()
	s.latest = &stream{trace: t, cache: newCache(t.space, head.budget)}
	s.observe(t.reach)
	return s
}

func (s *streaming) known() Known {
	return Known{Proof: s.result, rule: s.Rule(), stored: s.head.values.Snapshot(), stream: s.latest}
}

func (s *streaming) step(ctx context.Context, length int64) (stage, error) {
	if s.values.Len() >= s.result.Retry {
		return s, s.look(ctx)
	}
	s.values.DropMiddle(s.head.values.Len(), s.tail)
	err := s.grow(ctx, min(length, s.result.Retry))
	run := s.engine.(*engine.Stream)
	if errors.Is(err, engine.ErrStreamEnded) {
		return s.pause(), nil
	}
	s.observe(run.WitnessReach())
	return s, err
}

// observe takes in the heaps that the engine has confirmed since the last call.
func (s *streaming) observe(reach int64) {
	s.marks.Observe(s.values)
	s.saved.Hold(s.marks.Windows.Bytes() + s.replays.bytes())
	next := *s.latest
	next.values, next.marks = s.values.Snapshot(), s.marks.Snapshot()
	next.length, next.largest, next.reach = s.values.Len(), s.values.Max(), max(next.reach, reach)
	s.latest = &next
}

func (s *streaming) look(ctx context.Context) error {
	if s.result.Proved {
		return nil
	}
	result, err := s.prover.Look(ctx, s.latest.run(s.replays))
	if err != nil {
		return err
	}
	s.result = result
	if result.Proved {
		s.replays.cursors = nil
		s.saved.Hold(s.marks.Windows.Bytes())
		s.rest()
	}
	return nil
}

// pause goes back to storing values, after a heap that is rare or that has no witness
// among those kept. What was streamed before it stands.
func (s *streaming) pause() stage {
	s.account.Hold(0)
	s.saved.Hold(0)
	next := newStoring(s.head)
	next.paused, next.scout.due = s.latest, headGrowth*s.head.values.Len()
	return next
}
