package impartial_test

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/figure"
	"github.com/kayles-go/kayles/impartial"
	"pgregory.net/rapid"
)

var background = context.Background()

// must ends a test that meets an error it has no use for.
func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func errorOf[T any](_ T, err error) error { return err }

func collect[T any](results iter.Seq2[T, error]) (all []T) {
	for result, err := range results {
		all = append(all, must(result, err))
	}
	return all
}

// lastError runs a sequence to its end.
func lastError[T any](results iter.Seq2[T, error]) (last error) {
	for _, last = range results {
	}
	return last
}

func outcomeIf(lost bool) kayles.Outcome {
	if lost {
		return kayles.Loss
	}
	return kayles.Win
}

func heaps(rule, position string) impartial.Part {
	return impartial.Heaps(kayles.NewSequence(kayles.MustParse(rule)), kayles.MustParsePosition(position))
}

func onFigure(rule, text string) impartial.Part {
	return figure.NewSolver(must(figure.ParseRule(rule))).Part(figure.MustParse(text))
}

// A dag is any small game: dag[p] holds the options of position p, each a sum of
// earlier positions.
type dag [][][]int

func (d dag) list(p int, options impartial.Options[int]) {
	for _, option := range d[p] {
		options.Add(option...)
	}
}

func dags(positions, mostOptions, mostParts int) *rapid.Generator[dag] {
	return rapid.Custom(func(t *rapid.T) dag {
		d := dag{nil}
		for p := 1; p < positions; p++ {
			earlier := rapid.Map(rapid.IntRange(1, p), func(back int) int { return p - back })
			d = append(d, rapid.SliceOfN(rapid.SliceOfN(earlier, 0, mostParts), 0, mostOptions).Draw(t, "options"))
		}
		return d
	})
}

// values applies the Sprague-Grundy theorem to each position in turn.
func (d dag) values() []kayles.Nimber {
	values := make([]kayles.Nimber, len(d))
	for p := range d {
		var options []kayles.Nimber
		for _, option := range d[p] {
			options = append(options, sumOf(values, option))
		}
		values[p] = kayles.Mex(options...)
	}
	return values
}

func sumOf(values []kayles.Nimber, positions []int) (sum kayles.Nimber) {
	for _, p := range positions {
		sum ^= values[p]
	}
	return sum
}

// misereLost searches a whole sum of positions, from the definition.
func (d dag) misereLost(sum []int, known map[string]bool) bool {
	sum = slices.DeleteFunc(slices.Sorted(slices.Values(sum)), func(p int) bool { return len(d[p]) == 0 })
	key := fmt.Sprint(sum)
	if _, ok := known[key]; !ok {
		lost := len(sum) > 0
		for i, p := range sum {
			for _, option := range d[p] {
				lost = lost && !d.misereLost(slices.Concat(sum[:i], option, sum[i+1:]), known)
			}
		}
		known[key] = lost
	}
	return known[key]
}

// A wholeSearch is the slow twin of a Sum. It knows only the parts' legal moves, and
// neither adds values nor simplifies anything.
type wholeSearch struct {
	tree   dag              // has a position for each different text of a part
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
	return w.tree.misereLost(positions, w.losses)
}

func after(sum impartial.Sum, move impartial.Move) impartial.Sum {
	sum = slices.Clone(sum)
	sum[move.Index] = move.After
	return sum
}

// halves is a user's own Part, with a formula for its value: take at most half of the counters.
type halves int

func (h halves) String() string { return fmt.Sprint("halves ", int(h)) }

func (h halves) Value(context.Context) (kayles.Nimber, error) {
	for h%2 == 1 {
		h /= 2
	}
	return kayles.Nimber(h / 2), nil
}

func (h halves) Moves(context.Context) iter.Seq2[impartial.Move, error] {
	return func(yield func(impartial.Move, error) bool) {
		for left := (h + 1) / 2; left < h && yield(impartial.Move{Action: left, After: left}, nil); left++ {
		}
	}
}

func (h halves) MovesTo(ctx context.Context, value kayles.Nimber) iter.Seq2[impartial.Move, error] {
	return func(yield func(impartial.Move, error) bool) {
		for move := range h.Moves(ctx) {
			if must(move.After.Value(ctx)) == value && !yield(move, nil) {
				return
			}
		}
	}
}

// parts draws a small part of any kind.
var parts = rapid.Custom(func(t *rapid.T) impartial.Part {
	text := func(pattern string) string { return rapid.StringMatching(pattern).Draw(t, "text") }
	switch rapid.SampledFrom([]string{"octal", "figure", "nim", "own", "subtraction", "heaps", "formula"}).Draw(t, "kind") {
	case "octal":
		return heaps(text(`kayles|0\.[0-7]{1,3}`), text(`[0-7]|[1-4]\+[1-3]|ring:[3-6]|[o_]{4}|2\+ring:3`))
	case "figure":
		return onFigure(text(`kayles|cram|node|0\.[0-7]{1,3}`), text(`ooo/\.o\.|grid:2x[23]|cycle:[3-6]|star:3\+path:1|spider:1,1,2|complete:4`))
	case "nim":
		return impartial.Nim(rapid.IntRange(0, 11).Draw(t, "heap"))
	case "own":
		positions := rapid.SliceOfN(rapid.IntRange(0, 3), 0, 2).Draw(t, "positions")
		return impartial.NewSolver(dags(4, 3, 2).Draw(t, "game").list).Part(positions...)
	case "subtraction":
		return heaps(text(`nim|S\([1-3],[4-5]\)|allbut\(2\)|S\(squares\)`), text(`[0-9]|1[0-2]|[1-3]\+[1-4]|oo\.ooo`))
	case "heaps":
		return heaps(text(`grundy|laskers-nim|0\.[1-9A-F]{2}`), text(`[0-5]`))
	}
	return halves(rapid.IntRange(0, 9).Draw(t, "counters"))
})

// sums draws sums of any parts, and sums of one heap game.
var sums = rapid.Custom(func(t *rapid.T) (sum impartial.Sum) {
	if rapid.IntRange(0, 4).Draw(t, "one game") < 4 {
		return rapid.SliceOfN(parts, 0, 3).Draw(t, "parts")
	}
	rule := rapid.StringMatching(`0\.[0-7]{1,3}`).Draw(t, "rule")
	for _, position := range rapid.SliceOfN(rapid.StringMatching(`[0-4]|2\+2|ring:4|oo_o|ring:3\+1`), 1, 3).Draw(t, "positions") {
		sum = append(sum, heaps(rule, position))
	}
	return sum
})
