package impartial_test

import (
	"context"
	"iter"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/testkit/sumtest"
)

var background = context.Background()

// must ends a test that meets an error it has no use for.
func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func errorOf[T any](_ T, err error) error { return err }

func collect[T any](results iter.Seq2[T, error]) (all []T) {
	for result, err := range results {
		all = append(all, must(result, err))
	}
	return all
}

// lastError runs a sequence to its end.
func lastError[T any](results iter.Seq2[T, error]) (last error) {
	for _, last = range results {
	}
	return last
}

func outcomeIf(lost bool) kayles.Outcome {
	if lost {
		return kayles.Loss
	}
	return kayles.Win
}

var heaps = sumtest.Heaps
