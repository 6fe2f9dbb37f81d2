package kernel

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

func TestCount(t *testing.T) {
	check(t, func(t *rapid.T, set instructionSet, random *rand.Rand) {
		const value = 0xff // the bytes on either side may have it too
		before, length := random.IntN(40), random.IntN([]int{300, 70_000}[random.IntN(2)])
		bytes := sparseBits[byte](random, before+length+40, random.IntN(2))[before:][:length]
		want := make([]int, 2)
		for i, b := range bytes {
			if b == value {
				want[i%2]++
			}
		}
		even, odd := count(set, bytes, value)
		equal(t, []int{even, odd}, want)
	})
}
