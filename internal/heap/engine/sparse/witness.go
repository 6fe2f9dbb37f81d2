package sparse

import (
	"context"
	"math"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/table"
	"github.com/kayles-go/kayles/internal/kernel"
)

// A witness is a move to a wanted value: it takes some counters and leaves a small
// heap, which may be empty, and the rest.
type witness struct{ take, small int64 }

// A search reads the small parts in batches that double in size. Each of the longest
// ends at a multiple of that length. BenchmarkExtend is behind both.
const firstBatch, longestBatch = 256, 4096

// A farWitness notes that a heap has no move to a value whose small part is within
// longestReach, and has one whose small part is within bound.
type farWitness struct {
	heap, bound int64
	value       uint16
}

// A searcher looks through a heap's moves one by one.
type searcher struct {
	rule            rule.Rule
	singles, splits []int
	small, large    [longestBatch]uint16
	searched        int64 // counts the splits that find reads
}

// find returns a move from a heap to a position of the given value, with about
// the smallest small heap. It fails if it needs values that were dropped.
func (s *searcher) find(ctx context.Context, c *chunk, heap int64, value uint16) (w witness, found bool, err error) {
	for _, take := range s.singles {
		if c.at(heap-int64(take)) == value {
			return witness{take: int64(take)}, true, nil
		}
	}
	for first, count := int64(1), int64(firstBatch); first <= heap/2; first, count = first+count, min(first+count-1, longestBatch) {
		if err := budget.Stopped(ctx); err != nil {
			return witness{}, false, err
		}
		for _, take := range s.splits {
			total := heap - int64(take)
			n := min(count, s.rule.LargestSmallPart(int64(take), total)+1-first)
			if n <= 0 {
				continue
			}
			i, err := s.findPair(c, first, total-first-n+1, int(n), value)
			if err != nil {
				return witness{}, false, err
			}
			if i >= 0 {
				s.searched += int64(i)
				return witness{take: int64(take), small: first + int64(i)}, true, nil
			}
			s.searched += n
		}
	}
	return witness{}, false, nil
}

// findPair pairs count heaps from small on with as many from large on, in reverse. It
// returns the place of the first small one whose pair has a value, or -1.
func (s *searcher) findPair(c *chunk, small, large int64, count int, value uint16) (int, error) {
	if a, b := c.bytes(small, count), c.bytes(large, count); a != nil && b != nil && value <= math.MaxUint8 {
		return kernel.FindBytePair(a, b, byte(value)), nil
	}
	a, b := c.view(s.small[:count], small), c.view(s.large[:count], large)
	if a == nil || b == nil {
		return 0, table.ErrDropped
	}
	return kernel.FindPair(a, b, value), nil
}
