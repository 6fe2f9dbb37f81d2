package kayles

import (
	"context"
	"errors"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/engine"
	"github.com/kayles-go/kayles/internal/heap/store/checkpoint"
)

// WithCheckpoint has a [Sequence], or [Summarize], keep its progress in a file and
// carry on from that file if it exists. It is saved in the background every two
// seconds, and when a call ends or is cancelled. A crash or a full disk leaves the
// last good checkpoint in place; a failed save stops the work with its error.
//
// A file that is damaged, belongs to another rule, has a newer format or is no
// checkpoint is refused with [ErrInvalid] and left as it is. So is any file for a
// rule written in Go. Other solvers ignore this setting, and "" turns it off.
// docs/checkpoints.md has the format.
func WithCheckpoint(path string) Setting {
	return setting(func(c *budget.Settings) { c.Checkpoint = path })
}

// openCheckpoint returns what the checkpoint holds, if s has one that it has not yet
// opened, and otherwise nil.
func (s *Sequence) openCheckpoint(ctx context.Context) (contents *checkpoint.Contents, err error) {
	c := s.settings()
	if c.Checkpoint == "" || c.Source != nil || s.checkpoint != nil {
		return nil, nil
	}
	if s.rule.IsUsers() {
		return nil, fault.Unsupportedf("rule %s is written in Go, so a checkpoint could not be told from another rule's", s.ruleText())
	}
	s.checkpoint, contents, err = checkpoint.Open(ctx, c.Checkpoint, s.Game().String(), c.Memory)
	return contents, err
}

// saveIfDue starts a save in the background from time to time.
func (s *Sequence) saveIfDue() error {
	if s.checkpoint == nil {
		return nil
	}
	return s.checkpoint.Tick(s.state())
}

// saveAfter saves at the end of work that returned err, and returns the call's error.
func (s *Sequence) saveAfter(err error) error {
	if s.checkpoint == nil {
		return err
	}
	// Work that was cancelled but could not be saved must not pass for merely cancelled.
	if failure := s.checkpoint.Flush(s.state(), err != nil); failure != nil && !errors.Is(err, failure) {
		return failure
	}
	return err
}

func (s *Sequence) state() checkpoint.State {
	state := checkpoint.State{Values: &s.values}
	if s.stream != nil {
		state.Tally = s.stream.tally
		state.Mask, _, _ = engine.Sparse(s.engine)
	}
	return state
}
