package kayles

import (
	"context"

	"github.com/kayles-go/kayles/internal/base/fault"
)

// Counts returns, for each value from 0 to the largest that occurs, how many of
// the heaps first to last have it. With a proved period any range takes about
// the time of one lap.
func (s *Sequence) Counts(ctx context.Context, first, last int64) ([]int64, error) {
	if err := checkRange(first, last); err != nil {
		return nil, err
	}
	if err := s.reach(ctx, last); err != nil {
		return nil, err
	}
	// Heaps from cycle on are counted by their first lap alone.
	cycle, lap, saltus := last+1, s.proof.Period, Nimber(s.proof.Saltus)
	end := last
	if s.proof.Proved && s.knows(MaxHeap) {
		cycle = max(first, s.proof.Preperiod)
		end = min(last, cycle+lap-1)
	}
	var counts []int64
	var tooMany error
	heap := first
	err := s.eachChunk(ctx, first, end, func(values []Nimber) bool {
		for _, value := range values {
			laps := int64(1)
			if heap >= cycle {
				laps += (last - heap) / lap
			}
			heap++
			if largest := value + Nimber(laps-1)*saltus; largest >= Nimber(len(counts)) {
				if largest >= mostCounts || int64(largest) >= s.settings().Memory/8 {
					tooMany = fault.Limitf("the values of %s reach %d, too many to count one by one", s.ruleText(), largest)
					return false
				}
				counts = append(counts, make([]int64, int(largest)+1-len(counts))...)
			}
			if saltus == 0 {
				counts[value] += laps
				continue
			}
			for range laps {
				counts[value]++
				value += saltus
			}
		}
		return true
	})
	if tooMany != nil {
		return nil, tooMany
	}
	if err != nil {
		return nil, err
	}
	return counts, nil
}

// mostCounts keeps the answer of Counts, in a game whose values climb, to 1 GiB.
const mostCounts = 1 << 27
