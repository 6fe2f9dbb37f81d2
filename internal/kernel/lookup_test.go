package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func randomCodes(random *rand.Rand, count, limit int) []uint16 {
	codes := make([]uint16, count)
	for i := range codes {
		codes[i] = uint16(random.IntN(limit))
		if random.IntN(8) == 0 {
			codes[i] = NoCode
		}
	}
	return codes
}

func TestSpreadNibbles(t *testing.T) {
	check(t, func(t *rapid.T, set instructionSet, random *rand.Rand) {
		planes, stride := 1+random.IntN(MostPlanes/2), Run+random.IntN(40)
		codes := randomCodes(random, Run, 1+random.IntN(8*MostPlanes))
		got, gotStamps := sparseBits[byte](random, 1+planes*stride+1, 1), make([]int64, planes+1)
		want, wantStamps := slices.Clone(got), slices.Clone(gotStamps)
		for p := range planes {
			fill(want[1+p*stride:][:Run], 0xff)
		}
		for i, code := range codes {
			if p := int(code / 16); p < planes {
				want[1+p*stride+i], wantStamps[p] = byte(code%16), 7
			}
		}
		spreadNibbles(set, got[1:], stride, (*[Run]uint16)(codes), gotStamps[:planes], 7)
		equal(t, got, want)
		equal(t, gotStamps, wantStamps)
	})
}

func TestLookup(t *testing.T) {
	check(t, func(t *rapid.T, set instructionSet, random *rand.Rand) {
		src, got := make([]byte, 1024), sparseBits[byte](random, 900, 4)
		for i := range src {
			src[i] = []byte{byte(random.IntN(16)), 0xff}[random.IntN(2)]
		}
		runs := 1 + random.IntN(2)
		want, at, stride := slices.Clone(got), 300+random.IntN(64), runs*Run+random.IntN(70)
		var steps []Step
		var distances []int32
		var flips []uint8
		for range 1 + random.IntN(4) {
			step := Step{Source: random.Int64N(300), Target: random.Int32N(300), First: int32(len(distances))}
			for range 1 + random.IntN(4) {
				distance, flip := random.IntN(300), uint8(random.IntN(16))
				distances, flips = append(distances, int32(distance)), append(flips, flip)
				for i := range runs * Run {
					set := uint16(1) << (src[at+int(step.Source)-distance+i] ^ flip)
					want[int(step.Target)+i] |= byte(set)
					want[int(step.Target)+stride+i] |= byte(set >> 8)
				}
			}
			step.End = int32(len(distances))
			steps = append(steps, step)
		}
		lookup(set, got, stride, src, at, steps, distances, flips, runs)
		equal(t, got, want)
	})
}
