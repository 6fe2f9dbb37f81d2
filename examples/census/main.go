// Census is a note on (a,b)-Kayles, written K(a,b): a move knocks down exactly a
// or exactly b adjacent pins. Kayles itself is K(1,2). For which a < b <= 12 are
// the values periodic?
//
// The program surveys the 66 games to heap 5,000 and prints the table and the
// map of their periods. Then it tests two patterns that the map suggests:
//
//   - The top row alternates. If b is odd, every move of K(1,b) takes an odd
//     number of pins and a lone pin can always be taken. So the parity of the pins
//     decides the game, and G(n) = n mod 2 for every odd b.
//   - The diagonal is Kayles stretched: K(a,a+1) has the period 12a from heap 71a,
//     and its heap n has the value of heap n/a of Kayles, rounded down. The law of
//     dilation in docs/theorems.md proves that for every a.
//
// Three more games have a period, and fit neither pattern. The others stay open:
// no period shows in these heaps, though one may begin later. By the same law,
// some of the open games are one game at different scales: the program counts the
// problems that are left once those are merged.
//
// To draw the map as well (map.svg in this folder is the result):
//
//	go run ./examples/census -map map.svg
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/picture"
	"github.com/kayles-go/kayles/survey"
)

const largestMove, lastHeap = 12, 5000

var mapFile = flag.String("map", "", "draw the map in this SVG or PNG `file`")

func main() {
	flag.Parse()
	if err := census(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func census(ctx context.Context) error {
	rules, err := survey.Expand("K(?,?)", largestMove)
	if err != nil {
		return err
	}
	rows, err := survey.Survey{Rules: rules, Limit: lastHeap}.Run(ctx)
	if err != nil {
		return err
	}
	if err := printTable(ctx, rows); err != nil {
		return err
	}
	printMap(rows)
	open := slices.DeleteFunc(slices.Clone(rows), func(row survey.Row) bool { return row.Status == kayles.Proved })
	printOpenCases(open, len(rows))
	printDistinctProblems(open)
	if *mapFile == "" {
		return nil
	}
	p, err := picture.Map(rows)
	if err != nil {
		return err
	}
	return p.Save(*mapFile)
}

func printTable(ctx context.Context, rows []survey.Row) error {
	fmt.Println("The games with a proved period:")
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "rule\tpreperiod\tperiod\tmax\tpattern")
	for _, row := range rows {
		if row.Status != kayles.Proved {
			continue
		}
		pattern, err := patternOf(ctx, row)
		if err != nil {
			return err
		}
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%s\n", row.Name, row.Preperiod, row.Period, row.Max, pattern)
	}
	return table.Flush()
}

// patternOf tells which of the two patterns a periodic game is proved to follow.
func patternOf(ctx context.Context, row survey.Row) (string, error) {
	if base, scale := row.Game.Dilation(); base == kayles.Kayles() {
		return fmt.Sprintf("Kayles at n/%d", scale), nil
	}
	parity, err := kayles.NewSequence(row.Game).Compare(ctx, kayles.NewSequence(kayles.MustParse("S(1)")), 0, lastHeap)
	if err != nil || parity.Status == kayles.Proved {
		return "n mod 2", err
	}
	return "neither", nil
}

func printMap(rows []survey.Row) {
	fmt.Print("\nThe periods, with ? for an open case:\na\\b")
	for b := 2; b <= largestMove; b++ {
		fmt.Printf("%4d", b)
	}
	for _, row := range rows {
		if a, b := row.Params[0], row.Params[1]; b == a+1 {
			fmt.Printf("\n%3d%s", a, strings.Repeat("    ", int(a)-1))
		}
		if row.Status == kayles.Proved {
			fmt.Printf("%4d", row.Period)
		} else {
			fmt.Print("   ?")
		}
	}
	fmt.Println()
}

// printOpenCases picks out the games whose values stay smallest, as first
// candidates for a longer search.
func printOpenCases(open []survey.Row, games int) {
	open = slices.SortedStableFunc(slices.Values(open), func(x, y survey.Row) int { return cmp.Compare(x.Max, y.Max) })
	fmt.Printf("\n%d of the %d games are open at heap %d. Those with the smallest values:\n", len(open), games, lastHeap)
	for _, row := range open[:min(len(open), 4)] {
		fmt.Printf("%s reaches %d\n", row.Name, row.Max)
	}
}

// printDistinctProblems merges the open games that come down to one game, by
// dilation and then by dropping the heaps that have no move.
func printDistinctProblems(open []survey.Row) {
	var problems []kayles.Game
	alike := map[kayles.Game][]string{}
	for _, row := range open {
		base, scale := row.Game.Dilation()
		problem, _ := base.StandardForm()
		if alike[problem] == nil {
			problems = append(problems, problem)
		}
		alike[problem] = append(alike[problem], fmt.Sprintf("%s is %v at scale %d", row.Name, base, scale))
	}
	fmt.Printf("\nThe %d open games are %d distinct problems, as these coincide:\n", len(open), len(problems))
	for _, problem := range problems {
		if len(alike[problem]) > 1 {
			fmt.Println(strings.Join(alike[problem], "; "))
		}
	}
}
