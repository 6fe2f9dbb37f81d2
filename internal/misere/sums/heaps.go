package sums

import (
	"context"

	"github.com/kayles-go/kayles/internal/anygame"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/play"
	"github.com/kayles-go/kayles/internal/heap/rule"
)

// ReduceHeaps returns the heaps, runs and rings of a heap game as forms.
func (s *Search) ReduceHeaps(ctx context.Context, r rule.Rule, parts []play.Part) (Sum, error) {
	for _, part := range parts {
		if part.Size > mostCounters {
			return Sum{}, fault.Limitf("a heap of %d is above the limit of %d for a misère sum of different games", part.Size, mostCounters)
		}
	}
	var left []play.Part
	return Reduce(ctx, s, r, anygame.Game[play.Part, int64]{
		List: func(_ context.Context, part play.Part, options *anygame.Options[play.Part]) error {
			for heaps, err := range part.Options(r) {
				if err != nil {
					return err
				}
				left = left[:0]
				for _, heap := range heaps {
					left = append(left, play.Part{Size: heap})
				}
				options.Add(left...)
			}
			return nil
		},
		Key: func(part play.Part) int64 {
			if part.Ring {
				return -part.Size
			}
			return part.Size
		},
	}, parts)
}
