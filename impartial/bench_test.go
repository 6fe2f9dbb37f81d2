package impartial_test

import (
	"slices"
	"testing"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/impartial"
)

// Each game is timed beside the recursion that one would write for it without this
// package: a map, the loops in place, and no allocation but one slice for the mex.

func wythoffValue(p pair, known map[pair]int) int {
	if value, ok := known[p]; ok {
		return value
	}
	seen := make([]bool, 2*(p.a+p.b)+1)
	for k := 1; k <= p.a; k++ {
		seen[wythoffValue(pair{p.a - k, p.b}, known)] = true
	}
	for k := 1; k <= p.b; k++ {
		seen[wythoffValue(pair{p.a, p.b - k}, known)] = true
	}
	for k := 1; k <= min(p.a, p.b); k++ {
		seen[wythoffValue(pair{p.a - k, p.b - k}, known)] = true
	}
	known[p] = slices.Index(seen, false)
	return slices.Index(seen, false)
}

func wythoffWins(p pair, known map[pair]bool) bool {
	wins, ok := known[p]
	if ok {
		return wins
	}
	for k := 1; k <= p.a && !wins; k++ {
		wins = !wythoffWins(pair{p.a - k, p.b}, known)
	}
	for k := 1; k <= p.b && !wins; k++ {
		wins = !wythoffWins(pair{p.a, p.b - k}, known)
	}
	for k := 1; k <= min(p.a, p.b) && !wins; k++ {
		wins = !wythoffWins(pair{p.a - k, p.b - k}, known)
	}
	known[p] = wins
	return wins
}

func chompValue(b bar, known map[bar]int) int {
	if value, ok := known[b]; ok {
		return value
	}
	var seen [len(b)*len(b) + 1]bool
	for row := range b {
		for column := range b[row] {
			if row > 0 || column > 0 {
				seen[chompValue(b.bite(row, column), known)] = true
			}
		}
	}
	value := slices.Index(seen[:], false)
	known[b] = value
	return value
}

func chompWins(b bar, known map[bar]bool) bool {
	wins, ok := known[b]
	if ok {
		return wins
	}
	for row := 0; row < len(b) && !wins; row++ {
		for column := uint8(0); column < b[row] && !wins; column++ {
			wins = (row > 0 || column > 0) && !chompWins(b.bite(row, column), known)
		}
	}
	known[b] = wins
	return wins
}

// measure times a question that starts from nothing, and reports its answer.
func measure(b *testing.B, name string, answer func() int) {
	b.Run(name, func(b *testing.B) {
		var got int
		for b.Loop() {
			got = answer()
		}
		b.ReportMetric(float64(got), "answer")
	})
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// sideBySide times the value of a position, and how many of some positions are won.
func sideBySide[P comparable](b *testing.B, list func(P, impartial.Options[P]), value func(P, map[P]int) int, wins func(P, map[P]bool) bool, positions []P) {
	last := positions[len(positions)-1]
	measure(b, "value/solver", func() int { return int(must(impartial.NewSolver(list).Value(background, last))) })
	measure(b, "value/recursion", func() int { return value(last, map[P]int{}) })
	measure(b, "outcomes/solver", func() (won int) {
		solver := impartial.NewSolver(list)
		for _, p := range positions {
			won += oneIf(must(solver.Outcome(background, p)) == kayles.Win)
		}
		return won
	})
	measure(b, "outcomes/recursion", func() (won int) {
		known := map[P]bool{}
		for _, p := range positions {
			won += oneIf(wins(p, known))
		}
		return won
	})
}

func BenchmarkWythoff(b *testing.B) {
	var all []pair
	for i := range 301 * 301 {
		all = append(all, pair{i / 301, i % 301})
	}
	sideBySide(b, wythoff, wythoffValue, wythoffWins, all)
}

func BenchmarkChomp(b *testing.B) {
	sideBySide(b, chomp, chompValue, chompWins, []bar{fullBar(10, 11)})
}

// BenchmarkCram shows what asking for one value saves in a game that splits.
func BenchmarkCram(b *testing.B) {
	start := fullBoard(4, 7)
	measure(b, "value", func() int { return int(must(impartial.NewSolver(cram).Value(background, start))) })
	measure(b, "outcome", func() int { return oneIf(must(impartial.NewSolver(cram).Outcome(background, start)) == kayles.Win) })
}

func BenchmarkLine(b *testing.B) {
	report := kayles.WithProgress(func(kayles.Progress) {})
	measure(b, "1e6", func() int { return int(must(impartial.NewSolver(countdown, report).Value(background, 1e6))) })
}
