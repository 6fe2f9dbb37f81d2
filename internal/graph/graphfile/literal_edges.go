package graphfile

import (
	"slices"
	"strings"

	"github.com/kayles-go/kayles/internal/base/fault"
)

// readLiteralEdges reads a list of pairs, or one of nodes beside one of edges as in
// Mathematica's Graph[...] and in node-link JSON.
func readLiteralEdges(d *document) (Record, error) {
	whole, err := d.asLiteral()
	if err != nil {
		return Record{}, err
	}
	if whole.text == "Graph" { // Mathematica's options, such as VertexLabels -> "Name", are for drawing
		whole.items = slices.DeleteFunc(slices.Clone(whole.items), func(item term) bool { return item.shape == linkTerm })
		whole = unwrapped(whole)
	}
	b := d.newBuilder()
	g := literalGraph{edges: whole}
	switch {
	case whole.isDictionary():
		g, err = nodeLinkGraph(whole)
	case strings.EqualFold(whole.text, "graph") && len(whole.items) == 2, whole.isPlainList() && isNodesAndEdges(whole.items):
		g = literalGraph{nodes: &whole.items[0], edges: whole.items[1]}
	}
	if err != nil {
		return Record{}, err
	}
	if !g.edges.isPlainList() || g.nodes != nil && !g.nodes.isPlainList() {
		return Record{}, fault.Invalidf("it is not a plain list of edges, such as [(1, 2), (2, 3)]")
	}
	pin := b.pin
	if g.nodes != nil {
		for _, node := range g.nodes.items {
			if id, found := node.lookUp("id", "name"); found {
				node = id
			}
			b.declare(node.name())
		}
		pin = b.declared
	}
	for i, item := range g.edges.items {
		from, to, directed := endsOfTerm(item)
		if from == "" || to == "" {
			b.failf("item %d of the list is not a pair of names", i+1)
		}
		b.join(pin(from), pin(to), directed || g.directed)
	}
	return b.record()
}

// A literalGraph is the parts of a term that make a graph.
type literalGraph struct {
	nodes    *term // nil if the edges alone name the pins
	edges    term
	directed bool
}

// isNodesAndEdges knows Sage's [[1, 2, 3], [(1, 2), (2, 3)]].
func isNodesAndEdges(items []term) bool {
	return len(items) == 2 && len(items[0].items) > 0 && len(items[1].items) > 0 &&
		items[0].items[0].shape != listTerm && items[1].items[0].shape == listTerm
}

// nodeLinkKeys are all that a dictionary with a list of edges may have.
var nodeLinkKeys = []string{"nodes", "vertices", "edges", "links", "directed", "multigraph", "graph", "name"}

func nodeLinkGraph(whole term) (literalGraph, error) {
	edges, found := whole.lookUp("links", "edges")
	if !found {
		return literalGraph{}, fault.Invalidf(`it is a dictionary with neither a list of "edges" or "links" nor the neighbours of each pin`)
	}
	seen := map[string]bool{}
	for _, entry := range whole.items {
		key := strings.NewReplacer("links", "edges", "vertices", "nodes").Replace(strings.ToLower(entry.items[0].text))
		if !slices.Contains(nodeLinkKeys, key) || seen[key] {
			return literalGraph{}, fault.Invalidf("the key %s beside the edges is not understood", fault.Quote(entry.items[0].text))
		}
		seen[key] = true
	}
	directed, _ := whole.lookUp("directed")
	g := literalGraph{edges: edges, directed: strings.EqualFold(directed.text, "true") || directed.text == "1"}
	if nodes, found := whole.lookUp("nodes", "vertices"); found {
		g.nodes = &nodes
	}
	return g, nil
}

// endsOfTerm returns the names in an edge, or "" if the term is none.
func endsOfTerm(t term) (from, to string, directed bool) {
	if t.isDictionary() {
		source, _ := t.lookUp("source", "from", "u")
		target, _ := t.lookUp("target", "to", "v")
		return source.name(), target.name(), false
	}
	isPair := t.shape == linkTerm || t.isPlainList() || t.shape == listTerm && (t.text == "UndirectedEdge" || t.text == "DirectedEdge")
	if !isPair || len(t.items) != 2 && (len(t.items) != 3 || !isLabel(t.items[2], t.items[1])) {
		return "", "", false
	}
	return t.items[0].name(), t.items[1].name(), t.text == "DirectedEdge"
}

// isLabel reports whether a term after an edge's second end is its weight, label or attributes.
func isLabel(t, end term) bool {
	switch t.shape {
	case wordTerm:
		return isNumber(t.text) || t.text == "None" || t.text == "null"
	case stringTerm:
		return end.shape != stringTerm // else it may be a third pin
	}
	return t.isDictionary() || t.isPlainList() && len(t.items) == 0
}
