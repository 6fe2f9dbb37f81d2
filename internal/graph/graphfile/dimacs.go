package graphfile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kayles-go/kayles/internal/graph"
)

func dimacsFields(l line) []string {
	text, _, _ := strings.Cut(strings.ToLower(start(l.text)), "#")
	return strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '\t' || r == ',' || r == ';' })
}

// resemblesDIMACS reports whether the first line after any c lines is a p line or an e line.
func resemblesDIMACS(d *document) bool {
	for l := range d.lines() {
		if fields := dimacsFields(l); len(fields) > 0 && fields[0] != "c" {
			return len(fields) > 2 && (fields[0] == "p" || fields[0] == "e") && isWhole(fields[2]) && isWhole(fields[len(fields)-1]) &&
				(fields[0] == "p" && len(fields) > 3 || isWhole(fields[1]))
		}
	}
	return false
}

// readDIMACS reads "p edge VERTICES EDGES" and then lines of "e V W", or of just
// "V W". Vertices count from 1. The optional lines play no part in a game: n gives a
// weight, d and v a geometry, and x a parameter of the generator.
func readDIMACS(d *document) (reading, error) {
	b := d.newBuilder()
	var problem line
	var promised int64
	for l := range d.lines() {
		b.at = l.number
		switch fields := dimacsFields(l); {
		case len(fields) == 0 || fields[0] == "c":
		case fields[0] == "p" && problem.number == 0:
			counts, ok := wholeNumbers(fields[min(2, len(fields)):])
			if !ok || len(counts) != 2 || slices.Contains([]string{"cnf", "wcnf", "sp", "max", "min", "asn"}, fields[1]) {
				return reading{}, l.errorf("is not of the form p edge VERTICES EDGES")
			}
			problem, promised = l, counts[1]
			b.fail(graph.CheckSize(counts[0], promised))
			b.number(counts[0], 1)
		case fields[0] == "p":
			return reading{}, l.errorf("is a second p line, after line %d", problem.number)
		case problem.number == 0:
			return reading{}, l.errorf("comes before the line p edge VERTICES EDGES")
		case slices.Contains([]string{"n", "d", "v", "x"}, fields[0]):
		case fields[0] == "e" && (len(fields) == 3 || len(fields) == 4 && isNumber(fields[3])):
			b.join(b.numbered(fields[1]), b.numbered(fields[2]), false)
		case len(fields) == 2 && isWhole(fields[0]):
			b.join(b.numbered(fields[0]), b.numbered(fields[1]), false)
		default:
			return reading{}, l.errorf("is not of the form e VERTEX VERTEX")
		}
		if b.err != nil {
			return reading{}, b.err
		}
	}
	if problem.number == 0 {
		return reading{}, errNoFigure
	}
	record, err := b.record()
	// Some files list each edge in both directions, and may count it once or twice.
	if err == nil && promised != int64(len(b.edges)) && promised != int64(record.Graph.Size()) {
		err = problem.errorf("promises %d edges, but %d follow", promised, len(b.edges))
	}
	return one(record, err)
}

func wholeNumbers(fields []string) (numbers []int64, ok bool) {
	for _, field := range fields {
		n, err := strconv.ParseInt(field, 10, 64)
		if err != nil || n < 0 {
			return nil, false
		}
		numbers = append(numbers, n)
	}
	return numbers, true
}
