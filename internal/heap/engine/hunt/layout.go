package hunt

import (
	"slices"

	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/kernel"
)

// Tuned with BenchmarkEngines.
const (
	sectors     = 8    // places at which splits are sifted
	longestTile = 4096 // splits; both parts of a tile stay in the first cache

	// A layout serves one part in layoutParts of the heaps so far, up to longestLayout. But it
	// serves shortestLayout times the batch size and the largest take, to be worth its making.
	layoutParts, longestLayout, shortestLayout = 64, 4096, 4

	recentHeaps = 256 // whose values set the horizon and the ceiling

	// The ceiling is above this share of those values.
	ceilingPercent = 98
	// A heap past the horizon sifts each of its totals for itself. So the share of such
	// heaps is at most this, divided by the number of splitting takes.
	pastHorizonPercent = 70
)

// A span is the numbers from first up to end. A span of splits counts their smaller parts.
type span struct{ first, end int }

func (s span) size() int { return s.end - s.first }

// A layout shares out the splits between sifting and hunting, for a while.
type layout struct {
	heaps span // that it serves

	// Together these hold each split whose smaller part is at least the batch size, and
	// a few past the middle, which repeat others.
	sifted, hunted []span

	// Each total is sifted for the values below the horizon, and for higher ones only when
	// a heap needs them. Few heaps need any from the ceiling on. Both are multiples of 64.
	horizon, ceiling int

	// If the horizon would take more than mostPages, it is cheaper to mark those splits than
	// to sift them. marked then has their smaller parts, and the horizon is above all values.
	mostPages int
	marked    []kernel.Probe
}

// layoutLife returns how many heaps a layout that begins at a heap serves.
func layoutLife(r rule.Rule, heap, batch int) int {
	return max(min(heap/layoutParts, longestLayout), shortestLayout*max(batch, r.Last()))
}

// renew makes the layout serve some heaps, of which the first is the strip's next. Values
// come and go as a game goes on, so the sample is spread out: the splits are divided
// into sectors, and the first depth of each are sifted.
func (l *layout) renew(heaps span, batch, depth, takes int, s *strip) {
	l.heaps, l.sifted, l.hunted = heaps, l.sifted[:0], l.hunted[:0]
	all := span{batch, roundUp((heaps.end+1)/2, kernel.PairStep)}
	size := roundUp((all.size()+sectors-1)/sectors, kernel.PairStep)
	for first := all.first; first < all.end; first += size {
		end := min(first+size, all.end)
		middle := min(first+depth, end)
		l.sifted = appendPieces(l.sifted, span{first, middle}, kernel.SiftSize)
		l.hunted = appendPieces(l.hunted, span{middle, end}, longestTile)
	}

	recent := slices.Clone(s.heaps(heaps.first-recentHeaps, heaps.first))
	slices.Sort(recent)
	above := func(percent int) int { return int(recent[len(recent)*percent/100]) + 1 }
	l.ceiling = roundUp(above(ceilingPercent), 64)
	l.horizon = min(roundUp(above(99-pastHorizonPercent/takes), kernel.PageSize), l.ceiling)

	l.marked = l.marked[:0]
	if l.pages() > l.mostPages {
		l.markInstead(s)
	}
}

// pages returns how many pages each total is sifted for.
func (l *layout) pages() int { return roundUp(l.horizon, kernel.PageSize) / kernel.PageSize }

// markInstead turns the sifted splits into marked ones.
func (l *layout) markInstead(s *strip) {
	l.horizon, l.ceiling = s.bound, s.bound
	for _, piece := range l.sifted {
		for heap := piece.first; heap < piece.end; heap++ {
			l.marked = append(l.marked, kernel.NewProbe(heap, s.at(heap)))
		}
	}
	l.sifted = l.sifted[:0]
}

// appendPieces cuts a span into about equal pieces of at most the given size.
func appendPieces(pieces []span, s span, longest int) []span {
	for count := (s.size() + longest - 1) / longest; count > 0; count-- {
		end := s.first + roundUp(s.size()/count, kernel.PairStep)
		pieces, s.first = append(pieces, span{s.first, end}), end
	}
	return pieces
}

func sizeOf(spans []span) (size int) {
	for _, s := range spans {
		size += s.size()
	}
	return size
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }
