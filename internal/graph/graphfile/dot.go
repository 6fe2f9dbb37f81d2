package graphfile

import (
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"github.com/kayles-go/kayles/internal/base/fault"
)

// The parser makes a tree of the whole text, by recursion and without a pause.
const (
	maxDOTBytes          = 4 << 20
	bytesPerDOTCharacter = 150
)

var (
	dotOpening = regexp.MustCompile(`^(?:\s|/\*(?s:.*?)\*/|//.*\n)*(?i:(?:strict\s+)?(?:di)?graph)(?:\s*"[^"]*"|\s+[\pL\pN_.-]+)?\s*(?://.*\n\s*)*\{`)
	dotPlace   = regexp.MustCompile(`(?:^|line=)(\d+)(?::|,)`)
	dotEscapes = strings.NewReplacer(`\"`, `"`, "\\\n", "")
)

func resemblesDOT(d *document) bool { return dotOpening.MatchString(d.opening()) }

// readDOT reads the graphs of a Graphviz file. Attributes and ports play no part.
func readDOT(d *document) (reading, error) {
	body := d.body()
	switch {
	case len(body) > maxDOTBytes:
		return reading{}, fault.Limitf("a DOT file may have %d MiB; write a larger graph as an edge list", maxDOTBytes>>20)
	case depthOfBraces(body) > maxDepth:
		return reading{}, errTooDeep
	}
	if err := d.hold(bytesPerDOTCharacter * int64(len(body))); err != nil {
		return reading{}, err
	}
	file, err := dot.ParseString(strings.Repeat("\n", max(d.firstLine().number-1, 0)) + body)
	if err != nil {
		return reading{}, dotError(err)
	}
	var found reading
	for _, g := range file.Graphs {
		w := dotWalker{builder: d.newBuilder(), directed: g.Directed, subgraphs: map[string][]int32{}}
		w.statements(g.Stmts)
		record, err := w.record()
		if err != nil {
			return reading{}, err
		}
		found.records = append(found.records, record)
	}
	return found, nil
}

// dotError keeps the line of a syntax error, and drops the parser's states.
func dotError(err error) error {
	if place := dotPlace.FindStringSubmatch(err.Error()); place != nil {
		return fault.Invalidf("line %s: this is not DOT, or it is cut short", place[1])
	}
	return fault.Invalidf("%s", strings.Join(strings.Fields(start(err.Error())), " "))
}

func depthOfBraces(text string) (deepest int) {
	depth := 0
	for _, c := range []byte(text) {
		switch c {
		case '{':
			depth++
		case '}':
			depth = max(depth-1, 0)
		}
		deepest = max(deepest, depth)
	}
	return deepest
}

type dotWalker struct {
	*builder
	directed  bool
	subgraphs map[string][]int32 // the pins of those with names, which may be opened again
}

// statements adds what they declare, and returns the pins that they mention.
func (w *dotWalker) statements(statements []ast.Stmt) (pins []int32) {
	for _, statement := range statements {
		switch s := statement.(type) {
		case *ast.NodeStmt:
			pins = append(pins, w.vertex(s.Node)...)
		case *ast.Subgraph:
			pins = append(pins, w.vertex(s)...)
		case *ast.EdgeStmt:
			from := w.vertex(s.From)
			pins = append(pins, from...)
			for edge := s.To; edge != nil && w.err == nil; edge = edge.To {
				to := w.vertex(edge.Vertex)
				w.joinAll(from, to)
				pins, from = append(pins, to...), to
			}
		}
	}
	return pins
}

func (w *dotWalker) joinAll(from, to []int32) {
	for _, u := range from {
		for _, v := range to {
			w.join(u, v, w.directed)
			if w.err != nil {
				return
			}
		}
	}
}

// vertex returns the pin of a node, or those of a subgraph.
func (w *dotWalker) vertex(vertex ast.Vertex) []int32 {
	if node, ok := vertex.(*ast.Node); ok {
		return []int32{w.pin(dotName(node.ID))}
	}
	sub := vertex.(*ast.Subgraph)
	name := dotName(sub.ID)
	pins := append(w.statements(sub.Stmts), w.subgraphs[name]...)
	w.fail(w.hold(bytesPerEdge * int64(len(pins))))
	if w.err != nil {
		return nil
	}
	slices.Sort(pins)
	pins = slices.Compact(pins)
	if name != "" {
		w.subgraphs[name] = pins
	}
	return pins
}

// dotName removes the quotes or angle brackets, which are no part of a name.
func dotName(id string) string {
	if len(id) >= 2 && (id[0] == '"' || id[0] == '<') {
		return dotEscapes.Replace(id[1 : len(id)-1])
	}
	return id
}
