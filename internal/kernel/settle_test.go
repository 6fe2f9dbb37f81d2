package kernel

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func randomTerms(random *rand.Rand, count int, nearest, furthest int32, codes uint32) (terms []Term) {
	for range count {
		terms = append(terms, Term{nearest + random.Int32N(1+random.Int32N(furthest-nearest)), random.Uint32N(1 + random.Uint32N(codes))})
	}
	return terms
}

func TestSettle(t *testing.T) {
	check(t, func(t *rapid.T, set instructionSet, random *rand.Rand) {
		const start, furthest, sentinels = 200, 100, 20
		limit := []int{16, 32, 32, 48, 64, 80, 128, 272}[random.IntN(8)]
		nearest := 1 + random.Int32N(6)
		terms := randomTerms(random, random.IntN(30), nearest, furthest, uint32(limit+9))
		singles := randomTerms(random, random.IntN(3), nearest, furthest, 1)
		delays := []int{random.IntN(3), 3 + random.IntN(4), 7 + random.IntN(60)}[:1+random.IntN(3)]
		r := NewRecurrence(terms, singles, delays, limit)

		// Enough runs, now and then, for the totals to slide.
		end := start + Run*[]int{1, 1, 2, 2, 2, 2, 3, 18}[random.IntN(8)]
		got := make([]uint16, end+sentinels)
		for i := range got {
			got[i] = []uint16{NoCode, uint16(random.IntN(8)), uint16(random.IntN(2 * limit))}[random.IntN(3)]
		}
		want, planes := slices.Clone(got), sparseBits[byte](random, 40*end, 1+random.IntN(5))
		if limit > NarrowLimit {
			for i := range planes {
				planes[i] = ^planes[i]
			}
		}
		slowCode := func(n int) int {
			member := make([]bool, limit+1)
			add := func(source uint16, code uint32) { member[min(int(uint32(source)^code), limit)] = true }
			for _, term := range singles {
				add(want[n-int(term.Distance)], term.Code)
			}
			for _, delay := range delays {
				for _, term := range terms {
					add(want[n-delay-int(term.Distance)], term.Code)
				}
				for code := range limit {
					member[code] = member[code] || planes[code/8*end+n-delay]>>(code%8)&1 != 0
				}
			}
			member[limit] = false
			return slices.Index(member, false)
		}

		at := start
		for run := start; run < end; run += Run {
			if random.IntN(4) > 0 {
				r.OpenFrom(planes[run:], end)
			} else {
				r.Open(Run)
				for row := range slices.Chunk(planes, end) {
					clear(row[run : run+Run])
				}
			}
			if run == start {
				r.Skip(got, at, r.longestDelay())
				at += r.longestDelay()
			}
			for at < run+Run {
				count := min([]int{Run, 2 * Lanes, 1 + random.IntN(20)}[random.IntN(3)], run+Run-at)
				done := settle(set, r, got, at, count)
				for i := range min(done+1, count) {
					code := slowCode(at + i)
					if (code == limit) != (i == done) {
						t.Fatalf("settled %d of %d codes, and code %d is %d of %d", done, count, i, code, limit)
					}
					want[at+i] = uint16(code)
				}
				at += done
				if done < count {
					got[at] = uint16(limit + random.IntN(limit))
					want[at] = got[at]
					r.Skip(got, at, 1)
					at++
				}
				equal(t, got, want)
			}
		}
	})
}

func TestInterleave(t *testing.T) {
	check(t, func(t *rapid.T, set instructionSet, random *rand.Rand) {
		stride := Run + random.IntN(100)
		planes, got := sparseBits[byte](random, 4*stride, 1), make([]uint32, Run+2)
		fill(got, 0xdeadbeef)
		want := slices.Clone(got)
		clear(want[1 : Run+1])
		for i := range 4 * Run {
			want[1+i/4] |= uint32(planes[i%4*stride+i/4]) << (i % 4 * 8)
		}
		interleave(set, (*[Run]uint32)(got[1:]), planes, stride)
		equal(t, got, want)
	})
}

func BenchmarkSettle(b *testing.B) {
	for _, limit := range []int{32, 64, 128} {
		for _, nearest := range []int32{1, 2, 4} {
			b.Run(fmt.Sprintf("limit=%d/nearest=%d", limit, nearest), func(b *testing.B) {
				terms := append(randomTerms(rand.New(rand.NewPCG(1, 1)), 14, nearest, 200, 8), Term{nearest, 0})
				r, codes := NewRecurrence(terms, nil, []int{0}, limit), make([]uint16, 200+LongestOpen)
				b.SetBytes(LongestOpen)
				for b.Loop() {
					r.Open(LongestOpen)
					r.Settle(codes, 200, LongestOpen)
					copy(codes, codes[LongestOpen:])
				}
			})
		}
	}
}
