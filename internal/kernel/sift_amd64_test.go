//go:build !purego

package kernel

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

// The form for AVX-512 works with any form of Unseen, so it is tested on all processors.
func TestSiftByUnseen(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkSift(t, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), siftByUnseen)
	})
}
