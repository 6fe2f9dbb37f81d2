package hunt

import "github.com/kayles-go/kayles/internal/kernel"

// Tuned with BenchmarkEngines.
const (
	// farthestPair is the most by which two takes may differ and still share their watches.
	// Farther ones share few totals within a stretch of heaps.
	farthestPair = 32

	largestGroup = 4 // takes; more would leave a heap too few slots
)

// A takeGroup is one splitting take, or a few that are close. The heaps that reach a
// total by them have a part of its watch each, and so share one pass over its splits.
type takeGroup struct {
	takes []int

	// A watch is the values that are sought among the splits of one total. These are of
	// consecutive totals, from the first quarry's by the larger take.
	watches []kernel.Watchlist
}

func (g *takeGroup) largerTake() int { return g.takes[len(g.takes)-1] }

// watchesFor returns the watches that so many quarries use.
func (g *takeGroup) watchesFor(quarries int) []kernel.Watchlist {
	return g.watches[:quarries+g.largerTake()-g.takes[0]]
}

// groupTakes groups the takes that are close.
func groupTakes(takes []int) (groups [][]int) {
	for len(takes) > 0 {
		size := 1
		for size < min(len(takes), largestGroup) && takes[size]-takes[0] <= farthestPair {
			size++
		}
		groups, takes = append(groups, takes[:size]), takes[size:]
	}
	return groups
}
