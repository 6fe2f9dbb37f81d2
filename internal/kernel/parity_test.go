package kernel

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestInsertParity(t *testing.T) {
	check(t, func(t *rapid.T, set instructionSet, random *rand.Rand) {
		count, odd := random.IntN(70), random.UintN(4)
		mask := uint16(random.Uint32()|1) << random.IntN(16)
		codes, got := sparseBits[uint16](random, count, 1), sparseBits[uint16](random, count+2, 1)
		want, place := slices.Clone(got), bits.TrailingZeros16(mask)
		for i, code := range codes {
			want[1+i] = code>>place<<(place+1) | code&(1<<place-1)
			if uint(bits.OnesCount16(want[1+i]&mask))%2 != odd>>(i%2)&1 {
				want[1+i] |= 1 << place
			}
		}
		done := insertSomeParity(set, got[1:count+1], codes, mask, odd)
		equal(t, got[:1+done], want[:1+done])
		InsertParity(got[1:count+1], codes, mask, odd)
		equal(t, got, want)
	})
}
