package kernel

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

func TestSift(t *testing.T) {
	check(t, func(t *rapid.T, set instructionSet, random *rand.Rand) {
		checkSift(t, random, func(seen *Page, page, limit int, p *Pairs, first, end int) {
			sift(set, seen, page, limit, p, first, end)
		})
	})
}

// checkSift compares a form of Sift with its definition. The pages on either side are
// sentinels, and so are the pairs on either side of the range.
func checkSift(t *rapid.T, random *rand.Rand, sift func(seen *Page, page, limit int, p *Pairs, first, end int)) {
	first, bound := 1+random.IntN(70), 1<<(6+random.IntN(10))
	end := first + min(PairStep*random.IntN(40), SiftSize)
	p, xors := randomPairs(random, end+PairStep, bound)
	page, limit := random.IntN(min(bound/PageSize+2, 32)), min(64*(1+random.IntN(24)), PageSize)

	var got [3]Page
	for i := range got {
		for j, missing := range sparseBits[uint64](random, len(Page{}), random.IntN(7)) {
			got[i][j] = ^missing
		}
	}
	want := got
	for _, xor := range xors[first:end] {
		if place := int(xor) - page*PageSize; 0 <= place && place < limit {
			want[1][place/64] |= 1 << (place % 64)
		}
	}
	sift(&got[1], page, limit, p, first, end)
	equal(t, got[:], want[:])
}

// BenchmarkSift has about one new number in a hundred pairs.
func BenchmarkSift(b *testing.B) {
	p, _ := randomPairs(rand.New(rand.NewPCG(1, 2)), SiftSize, PageSize)
	var full Page
	for i := range full {
		full[i] = ^uint64(i % 2)
	}
	for b.Loop() {
		seen := full
		Sift(&seen, 0, PageSize, p, 0, SiftSize)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/SiftSize, "ns/pair")
}
