package graphfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/graph"
)

// A Format is the name of a way to write graphs.
type Format string

// The formats. Drawing is called picture, after the function of that name.
const (
	Graph6       Format = "graph6"
	DIMACS       Format = "dimacs"
	Edges        Format = "edges"
	Adjacency    Format = "adjacency"
	Matrix       Format = "matrix"
	DOT          Format = "dot"
	GML          Format = "gml"
	GraphML      Format = "graphml"
	Pajek        Format = "pajek"
	MatrixMarket Format = "mtx"
	Drawing      Format = "picture"
	Board        Format = "board"
	Notation     Format = "notation"
)

// A reader knows one format.
type reader struct {
	format Format
	// resembles reports whether the text may be meant as this format. It is
	// not asked if the user has named one.
	resembles func(*document) bool
	read      func(*document) (reading, error)
	marked    bool // the resemblance is a mark that no other format has
}

// readers are in the order in which they are tried. If none succeeds, the first
// that was tried gives the error.
var readers = []reader{
	{MatrixMarket, resemblesMatrixMarket, readMatrixMarket, true},
	{GraphML, resemblesGraphML, readGraphML, true},
	{DOT, resemblesDOT, readDOT, true},
	{GML, resemblesGML, readGML, true},
	{Pajek, resemblesPajek, readPajek, true},
	{DIMACS, resemblesDIMACS, readDIMACS, true},
	{Notation, resemblesNotation, readNotation, true},
	{Drawing, resemblesPicture, readPicture, false},
	{Board, resemblesBoard, readBoard, false},
	{Graph6, resemblesGraph6, readGraph6, false},
	{Matrix, resemblesMatrix, readMatrix, false},
	{Adjacency, resemblesAdjacency, readAdjacency, false},
	{Edges, resemblesEdges, readEdges, false},
}

// Check refuses a name that is neither a format's nor "".
func (f Format) Check() error {
	if f == "" || slices.ContainsFunc(readers, func(r reader) bool { return r.format == f }) {
		return nil
	}
	return fault.Invalidf("%s is not one of %s", fault.Quote(string(f)), formatNames())
}

func formatNames() string {
	var names []string
	for _, r := range readers {
		names = append(names, string(r.format))
	}
	slices.Sort(names)
	return strings.Join(names, ", ")
}

// A reading is what one format makes of a text.
type reading struct {
	records []Record
	// doubt says why the text may mean something else. Naming the format settles it.
	doubt error
	// certain is set if no other reading of this text is worth a thought.
	certain bool
}

// one is the reading of a text that holds one graph.
func one(record Record, err error) (reading, error) {
	return reading{records: []Record{record}}, err
}

func (r reading) format() Format { return r.records[0].Format }

func (r reader) try(d *document) (reading, error) {
	found, err := r.read(d)
	if err == nil && len(found.records) == 0 {
		err = errNoFigure
	}
	if err != nil {
		return reading{}, err
	}
	for i := range found.records {
		found.records[i].Format = r.format
	}
	return found, nil
}

var errNoFigure = fault.Invalidf("there is no figure in it")

// records reads a text that is not streamed.
func (d *document) records() ([]Record, error) {
	if d.named != "" {
		found, err := readers[slices.IndexFunc(readers, func(r reader) bool { return r.format == d.named })].try(d)
		return found.records, err
	}
	if d.isEmptyStream() {
		return nil, nil
	}
	readings, err := d.readings()
	if err != nil {
		return nil, err
	}
	chosen := readings[len(readings)-1]
	for _, other := range readings[:len(readings)-1] {
		if !slices.EqualFunc(chosen.records, other.records, sameGraph) {
			return nil, fault.Invalidf("it can be read as %s or as %s; say which with --input %s or --input %s", chosen, other, chosen.format(), other.format())
		}
		if chosen.doubt != nil {
			chosen = other
		}
	}
	if chosen.doubt != nil {
		return nil, fmt.Errorf("%w; --input %s reads it as %s", chosen.doubt, chosen.format(), chosen.size())
	}
	return chosen.records, nil
}

// readings returns one reading or more, or else the likeliest reason why there is none.
func (d *document) readings() ([]reading, error) {
	var readings []reading
	var failure error
	for _, r := range readers {
		if !r.resembles(d) {
			continue
		}
		found, err := r.try(d)
		switch {
		case err == nil && (r.marked || found.certain):
			return []reading{found}, nil
		case err == nil:
			readings = append(readings, found)
		case !errors.Is(err, fault.ErrInvalid):
			return nil, err
		case r.marked:
			return nil, fmt.Errorf("as %s: %w", r.format, err)
		case failure == nil:
			failure = err
		}
	}
	switch {
	case len(readings) > 0:
		return readings, nil
	case failure != nil:
		return nil, failure
	}
	first := d.firstLine()
	if first.number == 0 {
		return nil, fault.Invalidf("there is no figure in it, only comments; put a name that begins with # in quotes")
	}
	_, err := Decode(start(first.text))
	return nil, first.errorf("begins none of the formats %s; as graph6: %v", formatNames(), err)
}

func (r reading) String() string { return fmt.Sprintf("%s (%s)", r.format(), r.size()) }

func (r reading) size() string {
	count := func(n int, noun string) string {
		if n == 1 {
			return "1 " + noun
		}
		return fmt.Sprintf("%d %ss", n, noun)
	}
	if len(r.records) > 1 {
		return count(len(r.records), "figure")
	}
	return count(r.records[0].Graph.Order(), "pin") + " and " + count(r.records[0].Graph.Size(), "edge")
}

// sameGraph reports whether two records have the same edges, pin for pin.
func sameGraph(a, b Record) bool {
	if a.Graph.Order() != b.Graph.Order() {
		return false
	}
	for v := range int32(a.Graph.Order()) {
		if !slices.Equal(a.Graph.Neighbours(v), b.Graph.Neighbours(v)) {
			return false
		}
	}
	return true
}

// isComplete reports whether every two of three or more vertices are joined.
func isComplete(g graph.Graph) bool {
	n := int64(g.Order())
	return n > 2 && int64(g.Size()) == n*(n-1)/2
}
