package figure

import (
	"math"
	"strings"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/graph"
	"github.com/kayles-go/kayles/internal/graph/graphfile"
)

// Parse reads a figure.
//
//	ooo/.o.                          a picture: o is a pin, . a gap, and / or a newline ends a row
//	board:#..|...                    a Cram board: . is a free cell, # a blocked one, and | ends a row
//	grid:3x5  path:9  cycle:9        shapes; also row:9 and ring:9
//	star:4  complete:5  gp:5,2  queens:8
//	spider:1,2,3  wheel:5  hypercube:4  bipartite:3,4
//	g6:Ci  s6::Cdf                   graph6 and sparse6
//	edges:a-b,b-c-d,e                named pins, joined where a dash stands between them
//	grid:2x3+path:1e9                any sum of these
//	grid:4x5 without r1c1,r1c2       any of these, less some pins
//
// An error is a [*kayles.ParseError].
func Parse(text string) (Figure, error) {
	whole, taken, hasTaken := strings.Cut(text, withoutWord)
	f, err := parseSum(whole)
	if err == nil && hasTaken {
		f, err = f.withoutNamed(taken)
	}
	if err != nil {
		return Figure{}, &kayles.ParseError{What: "figure", Input: text, Err: err}
	}
	return f, nil
}

func parseSum(text string) (Figure, error) {
	var terms []Figure
	var texts []string
	var listed, edges int64 // in the terms that take memory
	for term := range strings.SplitSeq(text, "+") {
		if strings.Contains(text, "+") {
			term = strings.Trim(term, " ")
		}
		f, err := parseTerm(term)
		for _, p := range f.pieces {
			if p.list != nil {
				listed, edges = listed+p.size, edges+p.edgeCount()
			}
		}
		if err == nil {
			err = graph.CheckSize(listed, edges)
		}
		if err != nil {
			return Figure{}, err
		}
		terms, texts = append(terms, f), append(texts, f.text)
	}
	if len(terms) == 1 {
		return terms[0], nil
	}
	sum := Sum(terms...)
	if sum.err != nil {
		return Figure{}, sum.err
	}
	sum.text = strings.Join(texts, "+")
	return sum, nil
}

// MustParse is [Parse] for text that is known to be right. It panics on an error.
func MustParse(text string) Figure {
	f, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return f
}

// A family is the figures that one name and some sizes stand for.
type family struct {
	example string
	make    func(sizes []int64) Figure
}

// andSoOn ends the example of a family that takes any number of sizes.
const andSoOn = ",..."

func ofInts(example string, make func(a, b int) Figure) family {
	return family{example, func(sizes []int64) Figure {
		return make(int(min(sizes[0], math.MaxInt32)), int(min(sizes[len(sizes)-1], math.MaxInt32)))
	}}
}

func familyNamed(name string) (family, bool) {
	switch name {
	case "path", "row":
		return family{"9", func(sizes []int64) Figure { return Path(sizes[0]) }}, true
	case "cycle", "ring":
		return family{"9", func(sizes []int64) Figure { return Cycle(sizes[0]) }}, true
	case "star":
		return ofInts("4", func(n, _ int) Figure { return Star(n) }), true
	case "complete":
		return ofInts("5", func(n, _ int) Figure { return Complete(n) }), true
	case "queens":
		return ofInts("8", func(n, _ int) Figure { return Queens(n) }), true
	case "grid":
		return ofInts("3x5", Grid), true
	case "gp", "petersen":
		return ofInts("5,2", Petersen), true
	case "wheel":
		return ofInts("5", func(n, _ int) Figure { return Wheel(n) }), true
	case "hypercube", "cube":
		return ofInts("4", func(n, _ int) Figure { return Hypercube(n) }), true
	case "bipartite":
		return ofInts("3,4", CompleteBipartite), true
	case "spider":
		return family{"1,2,3" + andSoOn, func(sizes []int64) Figure {
			legs := make([]int, len(sizes))
			for i, size := range sizes {
				legs[i] = int(min(size, math.MaxInt32))
			}
			return Spider(legs...)
		}}, true
	}
	return family{}, false
}

func splitSizes(text string) []string {
	return strings.Split(strings.NewReplacer("x", ",", "X", ",", "×", ",", "*", ",").Replace(text), ",")
}

func parseTerm(text string) (Figure, error) {
	name, argument, named := strings.Cut(text, ":")
	if !named {
		return decoded(graphfile.Picture(text))
	}
	name, argument = strings.ToLower(strings.TrimSpace(name)), strings.TrimSpace(argument)
	switch name {
	case "g6", "graph6":
		return decoded(graphfile.Decode(argument))
	case "board":
		return decoded(graphfile.ParseBoard(argument))
	case "edges":
		return parseEdges(argument)
	case "s6", "sparse6":
		return decoded(graphfile.Decode(":" + strings.TrimPrefix(argument, ":")))
	}
	family, known := familyNamed(name)
	if !known {
		return Figure{}, fault.Invalidf("%s is not one of grid, path, cycle, star, complete, gp, queens, spider, wheel, hypercube, bipartite, board, edges, g6 and s6", fault.Quote(name))
	}
	fields := splitSizes(argument)
	rightCount := len(fields) == len(splitSizes(family.example)) || strings.HasSuffix(family.example, andSoOn)
	if !rightCount || argument == "" {
		return Figure{}, fault.Invalidf("it is not of the form %s:%s", name, family.example)
	}
	sizes := make([]int64, len(fields))
	for i, field := range fields {
		var err error
		if sizes[i], err = kayles.ParseSize(field); err != nil {
			return Figure{}, err
		}
	}
	f := family.make(sizes)
	return f, f.err
}
