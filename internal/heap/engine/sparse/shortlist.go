package sparse

import (
	"cmp"
	"slices"

	"github.com/kayles-go/kayles/internal/heap/table"
)

// BenchmarkExtend is behind these numbers.
const (
	sampleSize   = 1 << 13 // recent heaps in which values are counted
	mostFrequent = 32      // values on the shortlist
	// The list ends once its values make up so many sixteenths of the sample.
	frequentSixteenths = 15

	// Candidates are listed until a heap can expect so many to serve it: from one
	// frequent value, and in all.
	hitsOfOne, hitsOfAll = 8, 32
)

// scatter is a prime above the length of any list, so its multiples visit every place.
const scatter = 2654435761

// A shortlist proposes the best views: those whose large heap has a frequent value,
// and that begin at a whole byte.
type shortlist struct {
	frequent []frequency // the most frequent first
	sample   int         // how many recent heaps were counted
	counts   []int       // and how many of them have each value
	small    [][]int32   // for each value, the heaps that have it and give such a view
}

// A frequency counts the heaps of a sample that have a value.
type frequency struct {
	value uint16
	count int
}

// renew lists the small heaps within the bitmaps' reach, and the values frequent
// among recent ones, to which it gives rows.
func (s *shortlist) renew(values *table.Table, b *bitmaps, recent []uint16) {
	sample := recent[max(len(recent)-sampleSize, 0):]
	s.counts = make([]int, values.Max()+1)
	for _, value := range sample {
		s.counts[value]++
	}
	counts := make([]frequency, len(s.counts))
	for value, count := range s.counts {
		counts[value] = frequency{uint16(value), count}
	}
	slices.SortStableFunc(counts, func(a, b frequency) int { return cmp.Compare(b.count, a.count) })
	s.frequent, s.sample = s.frequent[:0], len(sample)
	for sum := 0; len(s.frequent) < mostFrequent && 16*sum < frequentSixteenths*len(sample); {
		next := counts[len(s.frequent)]
		s.frequent, sum = append(s.frequent, next), sum+next.count
	}
	patterns := make([]pattern, len(s.frequent))
	for i, large := range s.frequent {
		patterns[i] = pattern{large.value, b.comb.teeth}
	}
	b.addRows(patterns)

	s.small = make([][]int32, len(counts))
	for heap := 8 - b.comb.first%8; b.reaches(witness{take: b.comb.first, small: heap}); heap += 8 {
		value := values.At(heap)
		s.small[value] = append(s.small[value], int32(heap))
	}
}

func (s *shortlist) bytes() (bytes int64) {
	const valueBytes = 32 // a count, and the head of a list
	for _, heaps := range s.small {
		bytes += int64(valueBytes + 4*cap(heaps))
	}
	return bytes
}

// share returns about what part of the recent heaps have a value. It is not 0.
func (s *shortlist) share(value uint16) float64 {
	count := 0
	if int(value) < len(s.counts) {
		count = s.counts[value]
	}
	return float64(count+1) / float64(s.sample)
}

// candidates returns views that reach a value, in bytes, the most promising first.
func (s *shortlist) candidates(b *bitmaps, value uint16) (views []int32) {
	hits := 0 // times the size of the sample
	for _, large := range s.frequent {
		if int(value^large.value) >= len(s.small) {
			continue
		}
		small, row := s.small[value^large.value], b.rowAt[pattern{large.value, b.comb.teeth}]
		count := min(len(small), hitsOfOne*s.sample/large.count)
		for i := range int64(count) {
			// A value comes in bursts, so the heaps are taken from all over the list.
			distance := int32(b.comb.first) + small[i*scatter%int64(len(small))]
			views = append(views, int32(8*row)-distance/8)
		}
		hits += count * large.count
		if hits >= hitsOfAll*s.sample {
			break
		}
	}
	return views
}
