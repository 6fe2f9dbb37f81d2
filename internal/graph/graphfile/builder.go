package graphfile

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/graph"
)

// A builder collects one graph, within the limits and the memory budget. It keeps
// its first error, and does nothing more after that.
type builder struct {
	*document
	at  int // the number of the line being read, or 0
	err error

	order   int
	first   int // what pin 0 is called, if pins have no names
	names   []string
	numbers map[string]int32
	edges   []graph.Edge
	arcs    []graph.Edge // edges with a direction
}

func (d *document) newBuilder() *builder {
	return &builder{document: d, numbers: map[string]int32{}}
}

// fail keeps an error, which may be nil, and says in which line it lies.
func (b *builder) fail(err error) {
	if b.err != nil || err == nil {
		return
	}
	b.err = err
	if b.at > 0 {
		b.err = line{number: b.at}.wrap(err)
	}
}

func (b *builder) failf(format string, args ...any) {
	if b.err == nil {
		b.fail(fault.Invalidf(format, args...))
	}
}

// refuseLine fails with a message that quotes the line and goes on from there.
func (b *builder) refuseLine(format string, args ...any) {
	if b.err == nil {
		b.err = b.line(b.at).errorf(format, args...)
	}
}

// number gives the graph pins that go by the numbers from first on.
func (b *builder) number(count int64, first int) {
	b.fail(b.holdGraph(count, 0))
	if b.err == nil {
		b.order, b.first = int(count), first
	}
}

// numbered returns the pin that goes by a number.
func (b *builder) numbered(number string) int32 {
	n, err := strconv.Atoi(number)
	if err != nil || n < b.first || n >= b.first+b.order {
		b.refuseLine("names a vertex outside %d to %d", b.first, b.first+b.order-1)
		return 0
	}
	return int32(n - b.first)
}

// add returns a new pin, whose name the caller knows to be new.
func (b *builder) add(name string) int32 {
	if name == "" {
		b.failf("a pin has no name")
	}
	b.fail(graph.CheckSize(int64(b.order)+1, 0))
	b.fail(b.hold(bytesPerPin))
	if b.err != nil {
		return 0
	}
	b.names = append(b.names, name)
	b.order++
	return int32(b.order - 1)
}

// pin returns the pin with a name, which is added if it is new.
func (b *builder) pin(name string) int32 {
	v, known := b.numbers[name]
	if !known && b.err == nil {
		v = b.add(name)
		b.numbers[name] = v
	}
	return v
}

// declare adds a pin that must be new.
func (b *builder) declare(name string) {
	if _, known := b.numbers[name]; known {
		b.failf("two nodes are called %s", fault.Quote(name))
	}
	b.pin(name)
}

// declared returns a pin that must be known.
func (b *builder) declared(name string) int32 {
	v, known := b.numbers[name]
	if !known {
		b.failf("an edge ends at %s, which is not among the nodes", fault.Quote(name))
	}
	return v
}

// join adds an edge. A directed one counts only if its reverse is added too.
func (b *builder) join(v, w int32, directed bool) {
	if b.err == nil && v == w {
		b.failf("pin %s is joined to itself, and a figure has no loops", b.nameOf(v))
	}
	b.fail(graph.CheckSize(0, int64(len(b.edges)+len(b.arcs)/2+1)))
	b.fail(b.hold(bytesPerEdge))
	switch {
	case b.err != nil:
	case directed:
		b.arcs = append(b.arcs, graph.Edge{v, w})
	default:
		b.edges = append(b.edges, graph.Edge{v, w})
	}
}

func (b *builder) nameOf(v int32) string {
	if b.names == nil {
		return fmt.Sprint(int(v) + b.first)
	}
	return fault.Quote(b.names[v])
}

// relabel calls the pins by their labels, if each has one of its own.
func (b *builder) relabel(labels []string) {
	distinct := slices.Compact(slices.Sorted(slices.Values(labels)))
	if b.order > 0 && len(labels) == b.order && len(distinct) == b.order && distinct[0] != "" {
		b.names = labels
	}
}

// An arcSet is sorted, so that it can be searched.
type arcSet []int64

func arcKey(v, w int32) int64 { return int64(v)<<32 | int64(w) }

func newArcSet(arcs []graph.Edge) arcSet {
	set := make(arcSet, len(arcs))
	for i, arc := range arcs {
		set[i] = arcKey(arc[0], arc[1])
	}
	slices.Sort(set)
	return set
}

func (s arcSet) hasReverseOf(arc graph.Edge) bool {
	_, found := slices.BinarySearch(s, arcKey(arc[1], arc[0]))
	return found
}

func (b *builder) errOneWay(arc graph.Edge) error {
	return fault.Invalidf("it is directed: pin %s leads to %s but not back, and a figure's edges have no direction", b.nameOf(arc[0]), b.nameOf(arc[1]))
}

// forgetDirections turns the directed edges into plain ones.
func (b *builder) forgetDirections() { b.edges, b.arcs = append(b.edges, b.arcs...), nil }

func (b *builder) record() (Record, error) {
	if b.err != nil {
		return Record{}, b.err
	}
	if err := b.hold(bytesPerRecord); err != nil {
		return Record{}, err
	}
	set := newArcSet(b.arcs)
	for _, arc := range b.arcs {
		if !set.hasReverseOf(arc) {
			return Record{}, b.errOneWay(arc)
		}
		if err := b.step(); err != nil {
			return Record{}, err
		}
	}
	b.forgetDirections()
	return Record{Graph: graph.New(b.order, b.edges), Names: b.names, First: b.first}, nil
}

// A namedEdge waits for the end of its graph, as its nodes may be declared after it.
type namedEdge struct {
	from, to string
	directed bool
	line     int
}

// note appends an edge in the line being read.
func (b *builder) note(edges []namedEdge, edge namedEdge) []namedEdge {
	const bytesPerNamedEdge = 128
	b.fail(b.hold(bytesPerNamedEdge))
	edge.line = b.at
	return append(edges, edge)
}

func (b *builder) joinDeclared(edges []namedEdge, allDirected bool) {
	at := b.at
	for _, edge := range edges {
		b.at = edge.line
		b.join(b.declared(edge.from), b.declared(edge.to), allDirected || edge.directed)
	}
	b.at = at
}
