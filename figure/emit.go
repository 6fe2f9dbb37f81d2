package figure

import (
	"context"
	"errors"
	"iter"

	"github.com/kayles-go/kayles/internal/base/budget"
)

var errLoopEnded = errors.New("figure: the caller's loop ended")

// emitting turns a function that emits results into an iterator, which ends with
// the function's error if it has one. Once the caller's loop or the context has
// ended, emit returns an error for the function to pass on.
func emitting[T any](ctx context.Context, produce func(emit func(T) error) error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		err := produce(func(result T) error {
			if err := budget.Stopped(ctx); err != nil {
				return err
			}
			if !yield(result, nil) {
				return errLoopEnded
			}
			return nil
		})
		if err != nil && !errors.Is(err, errLoopEnded) {
			var none T
			yield(none, err)
		}
	}
}

func emitAll[T any](results iter.Seq[T], emit func(T) error) error {
	for result := range results {
		if err := emit(result); err != nil {
			return err
		}
	}
	return nil
}
