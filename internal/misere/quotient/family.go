package quotient

import (
	"iter"
	"sort"

	"github.com/kayles-go/kayles/internal/heap/rule"
)

// A family numbers the games of a quotient so that options come first: the heaps
// of a rule from 0 up, with any extra games placed among them.
type family struct {
	rule   rule.Rule
	extras []extra
	takes  []rule.Take // every take of at most listed counters
	listed int64
}

// An extra is a game that is not a heap, such as a ring or a nim heap.
type extra struct {
	game    int
	name    name
	options [][]int // each a sum of earlier games
}

// A name tells which game an extra is: a ring, or else a nim heap.
type name struct {
	size int64
	ring bool
}

// heapsIn returns how many of the first games are heaps.
func (f *family) heapsIn(games int) int {
	return games - sort.Search(len(f.extras), func(i int) bool { return f.extras[i].game >= games })
}

// heap returns the size of a game that is a heap, or else its options.
func (f *family) heap(game int) (int, *extra) {
	before := game - f.heapsIn(game)
	if before < len(f.extras) && f.extras[before].game == game {
		return 0, &f.extras[before]
	}
	return game - before, nil
}

// game returns the number of a heap.
func (f *family) game(heap int) int {
	return heap + sort.Search(len(f.extras), func(i int) bool { return f.extras[i].game-i > heap })
}

// options yields the options of a game as sums of games. It reuses the slice.
func (f *family) options(game int) iter.Seq2[[]int, error] {
	return func(yield func([]int, error) bool) {
		heap, extra := f.heap(game)
		if extra != nil {
			for _, option := range extra.options {
				if !yield(option, nil) {
					return
				}
			}
			return
		}
		var games []int
		for parts, err := range f.rule.Options(int64(heap)) {
			games = games[:0]
			for _, part := range parts {
				games = append(games, f.game(int(part)))
			}
			if !yield(games, err) {
				return
			}
		}
	}
}

// takesUpTo returns the takes of at most heap counters. It lists them ahead, so
// that a set given by an iterator is not read again for each heap.
func (f *family) takesUpTo(heap int) ([]rule.Take, error) {
	if int64(heap) >= f.listed {
		var takes []rule.Take
		ahead := 2*int64(heap) + 1
		for take, err := range f.rule.TakesUpTo(ahead) {
			if err != nil {
				return nil, err
			}
			takes = append(takes, take)
		}
		f.takes, f.listed = takes, ahead
	}
	return f.takes[:sort.Search(len(f.takes), func(i int) bool { return f.takes[i].Count > int64(heap) })], nil
}
