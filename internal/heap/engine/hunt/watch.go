package hunt

import "github.com/kayles-go/kayles/internal/kernel"

// farthestPair is the most by which two takes may differ and still share their watches.
// Farther ones share few totals within a stretch of heaps.
const farthestPair = 32

// A watch is the values that are sought among the splits of one total.
type watch struct {
	list kernel.Watchlist
	busy byte // a bit for each slot of the list in use
}

// A takeGroup is one splitting take, or two that are close. The two heaps that reach a
// total by them have half of its watch each, and so share one pass over its splits.
type takeGroup struct {
	takes   []int
	watches []watch // of consecutive totals, from the first quarry's by the larger take
}

func (g *takeGroup) largerTake() int { return g.takes[len(g.takes)-1] }

// groupTakes pairs off the takes that are close.
func groupTakes(takes []int) (groups [][]int) {
	for len(takes) > 0 {
		size := 1
		if len(takes) > 1 && takes[1]-takes[0] <= farthestPair {
			size = 2
		}
		groups, takes = append(groups, takes[:size]), takes[size:]
	}
	return groups
}
