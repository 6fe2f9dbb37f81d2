package kernel

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

const stretchBits = 64 * StretchWords

func bitAt(words []uint64, i int) bool { return words[i/64]>>(i%64)&1 != 0 }

// checkStretch has a kernel write a stretch between two sentinels, and compares each bit.
func checkStretch(t *rapid.T, random *rand.Rand, write func(*Stretch), isSet func(i int) bool) {
	got := sparseBits[uint64](random, StretchWords+2, 1)
	want := slices.Clone(got)
	clear(want[1 : StretchWords+1])
	for i := range stretchBits {
		if isSet(i) {
			want[1+i/64] |= 1 << (i % 64)
		}
	}
	write((*Stretch)(got[1:]))
	equal(t, got, want)
}

func TestSlices(t *testing.T) {
	check(t, func(t *rapid.T, set instructionSet, random *rand.Rand) {
		width, stride := 1+random.IntN(16), StretchWords+1+random.IntN(9)
		numbers := sparseBits[uint16](random, stretchBits, 1+random.IntN(3))
		for i := range numbers {
			numbers[i] >>= 16 - width
		}
		got := sparseBits[uint64](random, 1+width*stride, 1)
		want := slices.Clone(got)
		for b := range width {
			clear(want[1+b*stride:][:StretchWords])
			for i, number := range numbers {
				want[1+b*stride+i/64] |= uint64(number>>b&1) << (i % 64)
			}
		}
		put(set, got[1:], stride, width, numbers)
		equal(t, got, want)

		number, among := numbers[random.IntN(len(numbers))], sparseBits[uint64](random, StretchWords, 1)
		checkStretch(t, random,
			func(dst *Stretch) { equalTo(set, dst, got[1:], stride, width, number) },
			func(i int) bool { return numbers[i] == number })
		checkStretch(t, random,
			func(dst *Stretch) { above(set, dst, (*Stretch)(among), got[1:], stride, width, number) },
			func(i int) bool { return numbers[i] > number && bitAt(among, i) })
	})
}

func TestComb(t *testing.T) {
	check(t, func(t *rapid.T, set instructionSet, random *rand.Rand) {
		src := sparseBits[uint64](random, StretchWords+1, 4)
		teeth := sparseBits[uint64](random, 1, 4)[0] | 1<<random.IntN(64) | random.Uint64N(2)
		checkStretch(t, random,
			func(dst *Stretch) { comb(set, dst, (*[StretchWords + 1]uint64)(src), teeth) },
			func(i int) bool {
				for left := teeth; left != 0; left &= left - 1 {
					if bitAt(src, 64+i-bits.TrailingZeros64(left)) {
						return true
					}
				}
				return false
			})
	})
}

func TestSweep(t *testing.T) {
	check(t, func(t *rapid.T, set instructionSet, random *rand.Rand) {
		const at = 40
		bitmaps, need := sparseBits[uint64](random, 120, 1), sparseBits[uint64](random, StretchWords, 1+random.IntN(14))
		views := make([]int32, random.IntN(16))
		for i := range views {
			views[i] = random.Int32N(16*at) - 8*at
		}
		checkStretch(t, random,
			func(dst *Stretch) {
				*dst = Stretch(need)
				done := sweep(set, dst, bitmaps, at, views)
				equal(t, []bool{done}, []bool{*dst == Stretch{}})
			},
			func(i int) bool {
				return bitAt(need, i) && !slices.ContainsFunc(views, func(view int32) bool { return bitAt(bitmaps, 64*at+8*int(view)+i) })
			})
	})
}
