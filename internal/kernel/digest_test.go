package kernel

import (
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestDigest(t *testing.T) {
	check(t, func(t *rapid.T, set instructionSet, random *rand.Rand) {
		bits, before := random.IntN(9), random.IntN(40)
		bytes := sparseBits[byte](random, before+random.IntN(4*digestBlock)+1, random.IntN(3))
		inner := bytes[before : len(bytes)-1]
		for i := range inner {
			inner[i] >>= 8 - bits
		}
		unchanged, want := slices.Clone(bytes), fnv.New64a()
		want.Write(bytes[:before])
		got := digest(set, want.Sum64(), inner, bits)
		want.Write(inner)
		equal(t, []uint64{got}, []uint64{want.Sum64()})
		equal(t, bytes, unchanged)
	})
}
