package sequence

import (
	"context"
	"errors"
	"fmt"

	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/proof/period"
)

// firstLook is the number of heaps at which a period is first looked for.
const firstLook = 16

// storing is the stage that keeps every value, and looks for a period in the table.
type storing struct {
	*grower
	finder period.Finder
	result period.Result // of the latest look
	scout  scout

	// paused is a stream that has met a heap which it could not confirm from the values
	// that it kept. It goes on once the table is longer, unless that passes it.
	paused *stream
}

func newStoring(g *grower) *storing {
	return &storing{grower: g, finder: period.Finder{Outcomes: g.source.outcomes}, result: period.Result{Retry: firstLook}, scout: newScout(g.job)}
}

func (s *storing) known() Known {
	return Known{Proof: s.result, rule: s.Rule(), stored: s.values.Snapshot(), stream: s.paused}
}

func (s *storing) step(ctx context.Context, length int64) (stage, error) {
	if s.paused != nil && s.values.Len() >= s.paused.values.Len() {
		s.paused.cache.release()
		s.paused = nil
	}
	switch {
	case s.values.Len() >= s.result.Retry:
		return s, s.look(ctx)
	case s.values.Len() >= s.scout.due:
		return s.considerStreaming(ctx)
	}
	err := s.grow(ctx, min(length, s.result.Retry, s.scout.due))
	if errors.Is(err, fault.ErrLimit) && s.paused != nil {
		err = fmt.Errorf("a heap past %d may be rare, and only stored values can tell, but %w", s.paused.values.Len()-1, err)
	}
	return s, err
}

func (s *storing) look(ctx context.Context) error {
	if s.result.Proved || s.paused != nil && s.values.Len() < s.result.Retry {
		return nil
	}
	result, err := s.finder.Find(ctx, s.Rule(), s.values)
	if err != nil { // the look stays due, but what it found is newer
		result.Retry = s.result.Retry
	}
	if s.paused != nil && !result.Proved { // the table alone says nothing of the heaps streamed
		result.Pattern = period.Pattern{}
	}
	s.result = result
	if result.Proved {
		s.rest()
	}
	return err
}

// considerStreaming hands over to a streaming stage if the game allows one.
func (s *storing) considerStreaming(ctx context.Context) (stage, error) {
	if s.paused != nil {
		next, err := resumeStreaming(ctx, s.grower, s.paused.trace, s.values.Len())
		if err != nil {
			return s, err
		}
		s.paused.cache.release()
		return next, nil
	}
	space, err := s.scout.findSpace(ctx, s.values)
	if space == nil {
		return s, err
	}
	if err := s.look(ctx); err != nil || s.result.Proved {
		return s, err
	}
	return startStreaming(s.grower, space), nil
}
