package sumtest

import (
	"fmt"
	"slices"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/impartial"
)

// A wholeSearch is the slow twin of a Sum. It knows only the parts' legal moves, and
// neither adds values nor simplifies anything.
type wholeSearch struct {
	tree   Dag              // has a position for each different text of a part
	byText []map[string]int // by index in the sum
	values map[string]kayles.Nimber
	losses map[string]bool
}

func newWholeSearch(sum impartial.Sum) *wholeSearch {
	w := &wholeSearch{values: map[string]kayles.Nimber{}, losses: map[string]bool{}}
	for range sum {
		w.byText = append(w.byText, map[string]int{})
	}
	return w
}

func (w *wholeSearch) positions(sum impartial.Sum) (positions []int) {
	for i, part := range sum {
		positions = append(positions, w.position(i, part))
	}
	return positions
}

func (w *wholeSearch) position(index int, part impartial.Part) int {
	text := part.String()
	if _, ok := w.byText[index][text]; !ok {
		var options [][]int
		for _, move := range collect(part.Moves(background)) {
			options = append(options, []int{w.position(index, move.After)})
		}
		w.byText[index][text], w.tree = len(w.tree), append(w.tree, options)
	}
	return w.byText[index][text]
}

func (w *wholeSearch) value(sum impartial.Sum) kayles.Nimber { return w.valueOf(w.positions(sum)) }

func (w *wholeSearch) valueOf(sum []int) kayles.Nimber {
	key := fmt.Sprint(sum)
	if _, ok := w.values[key]; !ok {
		var options []kayles.Nimber
		for i, p := range sum {
			for _, option := range w.tree[p] {
				options = append(options, w.valueOf(slices.Concat(sum[:i], option, sum[i+1:])))
			}
		}
		w.values[key] = kayles.Mex(options...)
	}
	return w.values[key]
}

func (w *wholeSearch) misereLost(sum impartial.Sum) bool {
	positions := w.positions(sum) // which extends the tree
	return w.tree.MisereLost(positions, w.losses)
}

func after(sum impartial.Sum, move impartial.Move) impartial.Sum {
	sum = slices.Clone(sum)
	sum[move.Index] = move.After
	return sum
}
