package sparse

import (
	"cmp"
	"slices"

	"github.com/kayles-go/kayles/internal/heap/table"
)

const (
	mostFrequent = 8    // values on the shortlist
	probes       = 32   // heaps tried with each of them, before a search through all moves
	mostEarly    = 1024 // heaps listed for each value
)

// A shortlist finds the witnesses that make the best views: those whose large heap
// has a frequent value.
type shortlist struct {
	frequent []uint16  // the most frequent first
	early    [][]int32 // for each value, the first heaps that have it
}

// renew lists the heaps below reach, and the values frequent among recent ones.
func (s *shortlist) renew(values *table.Table, reach int64, recent []uint16) {
	counts := make([]int, values.Max()+1)
	for _, value := range recent[max(len(recent)-longestChunk, 0):] {
		counts[value]++
	}
	s.frequent = s.frequent[:0]
	for value, count := range counts {
		if count > 0 {
			s.frequent = append(s.frequent, uint16(value))
		}
	}
	slices.SortStableFunc(s.frequent, func(a, b uint16) int { return cmp.Compare(counts[b], counts[a]) })
	s.frequent = s.frequent[:min(len(s.frequent), mostFrequent)]

	s.early = make([][]int32, len(counts))
	first := make([]uint16, reach-1)
	table.Read(values, first, 1)
	for i, value := range first {
		if len(s.early[value]) < mostEarly {
			s.early[value] = append(s.early[value], int32(i+1))
		}
	}
}

// find returns a split of a heap with the given value, if the lists hold one.
func (s *shortlist) find(b *bitmaps, splits []int, heap int64, value uint16) (witness, bool) {
	for _, large := range s.frequent {
		if int(value^large) >= len(s.early) {
			continue
		}
		// The heaps that come first are likely views already, so begin anywhere.
		early := s.early[value^large]
		early = early[int(heap%int64(max(len(early)-probes, 0)+1)):]
		row := b.row(int(large))
		for _, small := range early[:min(len(early), probes)] {
			for _, take := range splits {
				if distance := int64(small) + int64(take); distance < b.reach && row[b.word(heap-distance)]>>((heap-distance)&63)&1 != 0 {
					return witness{take: int64(take), small: int64(small)}, true
				}
			}
		}
	}
	return witness{}, false
}
