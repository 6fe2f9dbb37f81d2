package kernel

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

func TestFindBytePair(t *testing.T) {
	check(t, func(t *rapid.T, set instructionSet, random *rand.Rand) {
		length, target := random.IntN(400), sparseBits[byte](random, 1, 2)[0]
		a := sparseBits[byte](random, length+80, 2)[random.IntN(40):][:length]
		b := sparseBits[byte](random, length+80, 2)[random.IntN(40):][:length]
		want := -1
		for i := length - 1; i >= 0; i-- {
			if a[i]^b[length-1-i] == target {
				want = i
			}
		}
		equal(t, []int{findBytePair(set, a, b, target)}, []int{want})
	})
}
