package graphfile

import (
	"math/bits"
	"strings"

	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/graph"
)

// The formats are Brendan McKay's: https://users.cecs.anu.edu.au/~bdm/data/formats.txt.
// Each character from ? to ~ carries six bits, the highest first.
const (
	graph6Header  = ">>graph6<<"
	sparse6Header = ">>sparse6<<"
	zeroSextet    = '?'
	fullSextet    = '~'
)

// Decode reads one graph in graph6 or sparse6.
func Decode(code string) (Record, error) { return decode(code, graph.CheckSize) }

// decode asks reserve for room before it makes the graph.
func decode(code string, reserve func(pins, edges int64) error) (Record, error) {
	code = strings.TrimPrefix(strings.TrimPrefix(code, graph6Header), sparse6Header)
	body, sparse := strings.CutPrefix(code, ":")
	switch {
	case body == "":
		return Record{}, fault.Invalidf("the graph's code is empty")
	case code[0] == '&' || strings.HasPrefix(code, ">>digraph6<<"):
		return Record{}, fault.Invalidf("it is digraph6, and a figure's edges have no direction")
	case code[0] == ';':
		return Record{}, fault.Invalidf("incremental sparse6 is not read; convert it with nauty's copyg -s")
	}
	for _, r := range body {
		if r < zeroSextet || r > fullSextet {
			return Record{}, fault.Invalidf("%q is not one of the characters ? to ~", r)
		}
	}
	data := bitReader{text: body}
	n, err := data.order()
	if err != nil {
		return Record{}, err
	}
	read := data.denseEdges
	if sparse {
		read = data.sparseEdges
	}
	edges, err := read(n, reserve)
	if err != nil {
		return Record{}, err
	}
	return Record{Graph: graph.New(int(n), edges), Code: code}, nil
}

type bitReader struct {
	text string
	at   int64
}

func (b *bitReader) left() int64 { return 6*int64(len(b.text)) - b.at }

func (b *bitReader) read(count int64) (value int64) {
	for range count {
		value = value<<1 | int64(b.text[b.at/6]-zeroSextet)>>(5-b.at%6)&1
		b.at++
	}
	return value
}

// order reads the number of vertices, which takes 6, 18 or 36 bits.
func (b *bitReader) order() (int64, error) {
	width := int64(6)
	if strings.HasPrefix(b.text, "~~") {
		b.at, width = 12, 36
	} else if b.text[0] == fullSextet {
		b.at, width = 6, 18
	}
	if b.left() < width {
		return 0, fault.Invalidf("it ends inside its count of vertices")
	}
	return b.read(width), nil
}

func (b *bitReader) denseEdges(n int64, reserve func(pins, edges int64) error) ([]graph.Edge, error) {
	if err := graph.CheckSize(n, 0); err != nil {
		return nil, err
	}
	if want := (n*(n-1)/2 + 5) / 6; b.left()/6 != want {
		return nil, fault.Invalidf("a graph of %d vertices takes %d characters, not %d", n, b.at/6+want, len(b.text))
	}
	count := setBits(b.text[b.at/6:])
	if err := reserve(n, count); err != nil {
		return nil, err
	}
	edges := make([]graph.Edge, 0, count)
	for w := range int32(n) {
		for v := range w {
			if b.read(1) == 1 {
				edges = append(edges, graph.Edge{v, w})
			}
		}
	}
	if b.read(b.left()) != 0 {
		return nil, fault.Invalidf("its last character has bits set beyond the last pair of vertices")
	}
	return edges, nil
}

// sparseEdges reads pairs of a bit, which moves on to the next vertex, and a
// number: a later vertex to jump to, or an earlier one to join to.
func (b *bitReader) sparseEdges(n int64, reserve func(pins, edges int64) error) (edges []graph.Edge, err error) {
	width := int64(bits.Len64(uint64(max(n-1, 0))))
	if err := reserve(n, min(b.left()/(width+1), graph.MaxEdges)); err != nil {
		return nil, err
	}
	for v := int64(0); b.left() > width; {
		padding := b.left() < 6
		v += b.read(1)
		switch other := b.read(width); {
		case v >= n || other >= n:
			if !padding {
				return nil, fault.Invalidf("it names a vertex beyond the %d that it has", n)
			}
		case other > v:
			v = other
		case other == v:
			return nil, fault.Invalidf("vertex %d is joined to itself", v)
		default:
			edges = append(edges, graph.Edge{int32(other), int32(v)})
		}
		if err := graph.CheckSize(n, int64(len(edges))); err != nil {
			return nil, err
		}
	}
	if b.left() >= 6 {
		return nil, fault.Invalidf("it ends inside an edge")
	}
	return edges, nil
}
