package kayles_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kayles-go/kayles"
)

// winningCells plays Treblecross by its own rules: the first to make three in a row wins.
func winningCells(cells string, known map[string][]int64) []int64 {
	if winning, ok := known[cells]; ok {
		return winning
	}
	var winning []int64
	for i := range len(cells) {
		after := cells[:i] + "X" + cells[i+1:]
		if cells[i] == '.' && (strings.Contains(after, "XXX") || len(winningCells(after, known)) == 0) {
			winning = append(winning, int64(i)+1)
		}
	}
	known[cells] = winning
	return winning
}

func TestEveryShortStrip(t *testing.T) {
	seq, known := kayles.NewSequence(kayles.MustParse("treblecross")), map[string][]int64{}
	for length := 1; length <= 12; length++ {
		winningCells(strings.Repeat(".", length), known)
	}
	for cells, want := range known {
		if len(cells) < 3 { // no one can make three
			continue
		}
		strip, err := kayles.ParseStrip("board:" + cells)
		if err != nil {
			t.Fatal(err)
		}
		got := slices.Collect(strip.Completions())
		if got == nil {
			for move, err := range seq.WinningMoves(t.Context(), strip.Position()) {
				if err != nil {
					t.Fatal(err)
				}
				got = append(got, move.Pin)
			}
		}
		if !slices.Equal(slices.Sorted(slices.Values(got)), want) {
			t.Fatalf("%s: cells %v, want %v", cells, got, want)
		}
	}
}

func TestStripErrors(t *testing.T) {
	for text, want := range map[string]string{"board:": "no cells", "board:.o.": "cell 2", "board:.XXX": "cells 2 to 4", "board:..\n..": "one line"} {
		if _, err := kayles.ParseStrip(text); !errors.Is(err, kayles.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParseStrip(f *testing.F) {
	f.Add("Board: . x . _ X")
	f.Fuzz(func(t *testing.T, text string) {
		strip, err := kayles.ParseStrip(text)
		if err != nil {
			return
		}
		if again, err := kayles.ParseStrip(strip.String()); again != strip || err != nil {
			t.Fatalf("%v reads back as %v, %v", strip, again, err)
		}
	})
}

func ExampleStrip() {
	strip, _ := kayles.ParseStrip("board:.X.X...X")
	fmt.Println(slices.Collect(strip.Completions()))
	strip, _ = kayles.ParseStrip("board:X.....")
	fmt.Println(strip.Position())
	// Output:
	// [3]
	// ...ooooo
}
