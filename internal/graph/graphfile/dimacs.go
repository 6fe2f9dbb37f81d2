package graphfile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kayles-go/kayles/internal/graph"
)

func dimacsFields(l line) []string {
	text, _, _ := strings.Cut(strings.ToLower(l.text), "#")
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t,;", r) })
}

// isDIMACS reports whether the first line after any c lines is a p line or an e line.
func isDIMACS(all []line) bool {
	for _, l := range all {
		if fields := dimacsFields(l); len(fields) > 0 && fields[0] != "c" {
			return len(fields) > 2 && (fields[0] == "p" || fields[0] == "e") && isNumber(fields[2]) && isNumber(fields[len(fields)-1])
		}
	}
	return false
}

// readDIMACS reads "p edge VERTICES EDGES" and then lines of "e V W", or of just
// "V W". Vertices count from 1. The weights in n lines play no part in a game.
func readDIMACS(all []line) (Record, error) {
	var problem line
	var order, promised int64
	var edges []graph.Edge
	for _, l := range all {
		fields := dimacsFields(l)
		switch {
		case len(fields) == 0 || fields[0] == "c":
		case fields[0] == "p" && problem.number == 0:
			var ok bool
			if order, promised, ok = twoNumbers(fields[2:]); !ok || slices.Contains([]string{"cnf", "sp", "max", "min"}, fields[1]) {
				return Record{}, l.errorf("is not of the form p edge VERTICES EDGES")
			}
			if err := graph.CheckSize(order, promised); err != nil {
				return Record{}, l.wrap(err)
			}
			problem = l
		case fields[0] == "p":
			return Record{}, l.errorf("is a second p line, after line %d", problem.number)
		case problem.number == 0:
			return Record{}, l.errorf("comes before the line p edge VERTICES EDGES")
		case fields[0] == "n":
		default:
			if fields[0] == "e" {
				fields = fields[1:min(len(fields), 3)] // a weight may follow
			}
			v, w, ok := twoNumbers(fields)
			switch {
			case !ok:
				return Record{}, l.errorf("is not of the form e VERTEX VERTEX")
			case min(v, w) < 1 || max(v, w) > order:
				return Record{}, l.errorf("names a vertex outside 1 to %d", order)
			case v == w:
				return Record{}, l.errorf("joins a pin to itself")
			}
			edges = append(edges, graph.Edge{int32(v - 1), int32(w - 1)})
		}
	}
	g := graph.New(int(order), edges)
	// Some files list each edge in both directions, and may count it once or twice.
	if promised != int64(len(edges)) && promised != int64(g.Size()) {
		return Record{}, problem.errorf("promises %d edges, but %d follow", promised, len(edges))
	}
	return Record{Graph: g, First: 1}, nil
}

func twoNumbers(fields []string) (a, b int64, ok bool) {
	if len(fields) != 2 {
		return 0, 0, false
	}
	a, errA := strconv.ParseInt(fields[0], 10, 64)
	b, errB := strconv.ParseInt(fields[1], 10, 64)
	return a, b, errA == nil && errB == nil && a >= 0 && b >= 0
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
