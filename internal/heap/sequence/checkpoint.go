package sequence

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/engine"
	"github.com/kayles-go/kayles/internal/heap/notation"
	"github.com/kayles-go/kayles/internal/heap/proof/window"
	"github.com/kayles-go/kayles/internal/heap/store/checkpoint"
	"github.com/kayles-go/kayles/internal/heap/table"
	"github.com/kayles-go/kayles/internal/heap/tally"
)

// A saver is the observer that keeps a checkpoint up to date, if there is one.
type saver struct {
	job
	path string // or ""
	// title is what the file says that it belongs to, if that is not the rule: the values
	// may be those of a base, and the tally that of its dilation.
	title string

	guard  sync.Mutex
	file   *checkpoint.File // nil until it is opened
	loaded checkpoint.State
}

// open returns what the checkpoint held at first, and reads it if that is still to do.
func (s *saver) open(ctx context.Context) (checkpoint.State, error) {
	s.guard.Lock()
	defer s.guard.Unlock()
	switch {
	case s.path == "":
		return checkpoint.State{Values: new(table.Table)}, nil
	case s.Rule().IsUsers():
		return checkpoint.State{}, fault.Unsupportedf("rule %s is written in Go, so a checkpoint could not be told from another rule's", s.ruleText())
	case s.file != nil:
		return s.loaded, nil
	}
	var err error
	s.file, s.loaded, err = checkpoint.Open(ctx, s.path, cmp.Or(s.title, notation.FormatRule(s.Rule())), s.Memory())
	return s.loaded, err
}

// observe starts a save in the background from time to time. The tally may be nil.
func (s *saver) observe(k *Known, t *tally.Tally) error {
	s.guard.Lock()
	defer s.guard.Unlock()
	if s.file == nil {
		return nil
	}
	return s.file.Tick(stateOf(k, t))
}

// finish saves at the end of work that returned err, and returns the call's error.
func (s *saver) finish(k *Known, t *tally.Tally, err error) error {
	s.guard.Lock()
	defer s.guard.Unlock()
	if s.file == nil {
		return err
	}
	// Work that was cancelled but could not be saved must not pass for merely cancelled.
	failure := s.file.Flush(stateOf(k, t), err != nil || t != nil)
	if failure != nil && !errors.Is(err, failure) {
		return failure
	}
	return err
}

func stateOf(k *Known, t *tally.Tally) checkpoint.State {
	k = k.unstretched()
	state := checkpoint.State{Values: k.stored, Tally: t}
	if s := k.stream; s != nil {
		state.Stream = &checkpoint.Stream{Windows: s.marks.Windows, StreamHead: checkpoint.StreamHead{
			Mask: s.space.mask, Largest: s.largest, Length: s.length, Reach: s.reach,
			First: s.marks.First, Stride: s.marks.Stride, Width: s.marks.Width,
		}}
	}
	return state
}

// opening is the first stage. It reads the checkpoint, and hands over to the stage
// that carries on from it.
type opening struct {
	job
	saver *saver
}

func (o *opening) known() Known { return Known{rule: o.Rule(), stored: new(table.Table)} }

func (o *opening) look(context.Context) error { return nil }

func (o *opening) step(ctx context.Context, _ int64) (stage, error) {
	state, err := o.saver.open(ctx)
	if err != nil {
		return o, err
	}
	head := newGrower(o.job, state.Values, o.source.fill)
	t, err := o.traceOf(ctx, state)
	switch {
	case err != nil:
		return o, err
	case t == nil:
		return newStoring(head), nil
	}
	next, err := resumeStreaming(ctx, head, *t, usualTail(*t))
	if err != nil {
		return o, err
	}
	return next, nil
}

// traceOf returns the trace of a saved stream, or nil if there is none to go on with.
func (o *opening) traceOf(ctx context.Context, state checkpoint.State) (*trace, error) {
	saved := state.Stream
	if saved == nil || !engine.CanStream(o.Rule()) || state.Values.Max() > engine.MaxStreamed || saved.Largest > engine.MaxStreamed {
		return nil, nil
	}
	space, err := newSpace(ctx, o.Rule(), saved.Mask, state.Values, state.Values.Len())
	if err != nil {
		return nil, err
	}
	width := window.Width(space.lastRare, int64(o.Rule().Last()))
	if saved.Width < width || space.lastRare+width >= min(state.Values.Len(), saved.First+width) {
		return nil, nil
	}
	marks := window.Marks{First: saved.First, Stride: saved.Stride, Width: width, Windows: new(table.Table)}
	values := make([]uint16, width)
	for first := int64(0); first < saved.Windows.Len(); first += saved.Width { // saved windows may be wider
		table.Read(saved.Windows, values, first)
		table.Append(marks.Windows, values...)
	}
	return &trace{space: space, marks: marks, length: saved.Length, largest: saved.Largest, reach: max(saved.Reach, space.lastRare)}, nil
}
