package graphfile

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/graph"
)

// A neighbourhood is one entry of an adjacency list.
type neighbourhood struct {
	line       int
	pin        string // "" if its place in the list says which it is
	neighbours []string
}

const bytesPerNeighbour = 64

// adjacencyHead matches a pin and the sign before its neighbours.
var adjacencyHead = regexp.MustCompile(`^\s*("[^"]*"|\([^()]*\)|[^:,;"(\t]+?)\s*(:|->|→)(.*)$`)

func resemblesAdjacency(d *document) bool {
	switch {
	case d.isLiteral():
		whole, err := d.asLiteral()
		if err != nil {
			return false
		}
		if whole.isDictionary() {
			_, hasEdges := whole.lookUp("edges", "links", "nodes")
			return !hasEdges
		}
		list, err := d.literalNeighbourhoods(whole)
		return err == nil && isSymmetricByPlace(list)
	case d.hasHeads():
		return true
	}
	s, err := d.asSheet()
	return err == nil && s.mayListNeighbours()
}

// hasHeads reports whether every line has a pin before a colon or an arrow. Lines
// of one arrow each are an edge list, and so are names with colons in them.
func (d *document) hasHeads() bool {
	found := false
	for l := range d.lines() {
		m := adjacencyHead.FindStringSubmatch(start(l.text))
		switch {
		case m == nil && (nautyTitle.MatchString(start(l.text)) || found && strings.HasPrefix(l.text, "    ")):
		case m == nil || strings.Contains(m[3], m[2]) || strings.HasPrefix(m[3], "//") || strings.HasSuffix(m[1], "<") || d.step() != nil:
			return false
		default:
			found = found || m[2] == ":" || len(neighboursIn(m[3])) > 1
		}
	}
	return found
}

// hasClearHeads also asks for a blank after the first sign or a number before it,
// which the names of an edge list do not have.
func (d *document) hasClearHeads() bool {
	if !d.hasHeads() {
		return false
	}
	m := adjacencyHead.FindStringSubmatch(start(d.firstLine().text))
	return m == nil || m[3] == "" || m[3][0] == ' ' || m[3][0] == '\t' || isWhole(m[1])
}

// mayListNeighbours reports whether rows without colons may be pins and their neighbours.
// With two cells at most, they are the same graph as an edge list.
func (s *sheet) mayListNeighbours() bool {
	if !slices.ContainsFunc(s.rows, func(r row) bool { return r.width() > 2 }) || slices.ContainsFunc(s.rows, func(r row) bool { return r.is(attributed) }) {
		return false
	}
	isHead := make([]bool, len(s.texts))
	distinct := every(s.rows, func(r row) bool {
		repeated := isHead[s.at(r, 0)] || slices.Contains(s.of(r)[1:], s.at(r, 0))
		isHead[s.at(r, 0)] = true
		return !repeated
	})
	closed := !slices.ContainsFunc(s.cells, func(w word) bool { return !isHead[w] })
	if numbers := s.allOfKind(s.rows, wholeKind); distinct || !numbers || len(s.texts) > len(s.rows)+1 {
		return distinct && (closed || numbers)
	}
	list, err := s.neighbourhoods(0)
	return err == nil && isSymmetricByPlace(list)
}

func readAdjacency(d *document) (reading, error) {
	switch {
	case d.isLiteral():
		whole, err := d.asLiteral()
		if err != nil {
			return reading{}, err
		}
		list, err := d.literalNeighbourhoods(whole)
		if err != nil {
			return reading{}, err
		}
		found, err := d.readNeighbourhoods(list)
		if whole.isDictionary() && !isAboutItself(list) {
			found.doubt = fault.Invalidf("it is a dictionary whose keys are unlike its values, so they may not be pins and their neighbours")
		}
		return found, err
	case d.hasHeads():
		return d.readHeaded()
	}
	s, err := d.asSheet()
	if err != nil {
		return reading{}, err
	}
	list, err := s.neighbourhoods(0)
	if err == nil && !isSymmetricByPlace(list) {
		list, err = s.neighbourhoods(1)
	}
	if err != nil {
		return reading{}, err
	}
	found, err := d.readNeighbourhoods(list)
	if err == nil && found.records[0].Graph.Order() > len(list) {
		found.doubt = fault.Invalidf("its lines may be pins and their neighbours, or edges with further columns, which need a header such as from,to,weight")
	}
	return found, err
}

// neighbourhoods takes the given number of cells, 0 or 1, for each row's pin.
func (s *sheet) neighbourhoods(heads int) ([]neighbourhood, error) {
	if err := s.hold(bytesPerNeighbour * int64(len(s.cells))); err != nil {
		return nil, err
	}
	list := make([]neighbourhood, len(s.rows))
	for i, r := range s.rows {
		texts := s.textsOf(r)
		list[i] = neighbourhood{int(r.number), strings.Join(texts[:heads], ""), texts[heads:]}
	}
	return list, nil
}

func (d *document) literalNeighbourhoods(whole term) ([]neighbourhood, error) {
	errShape := fault.Invalidf("it is not a dictionary or list of each pin's neighbours, such as {1: [2, 3], 2: [3]}")
	if !whole.isPlainList() {
		return nil, errShape
	}
	var list []neighbourhood
	for _, item := range whole.items {
		var n neighbourhood
		if whole.isDictionary() {
			n.pin, item = item.items[0].name(), item.items[1]
		}
		isEmptySet := item.text == "set" && len(item.items) == 0
		if !item.isPlainList() && !isEmptySet || whole.isDictionary() && n.pin == "" {
			return nil, errShape
		}
		for _, neighbour := range item.items {
			if neighbour.shape == entryTerm { // with its edge's attributes
				neighbour = neighbour.items[0]
			}
			n.neighbours = append(n.neighbours, neighbour.name())
		}
		if err := d.hold(bytesPerNeighbour * int64(1+len(n.neighbours))); err != nil {
			return nil, err
		}
		list = append(list, n)
	}
	return list, nil
}

// isAboutItself reports whether a list's pins are like their neighbours: all are
// numbers or tuples, or some pin is a neighbour too.
func isAboutItself(list []neighbourhood) bool {
	isPin := map[string]bool{}
	for _, n := range list {
		isPin[n.pin] = true
	}
	k := kindOf(list[0].pin)
	alike, recurs := k != wordKind, false
	for _, n := range list {
		for _, name := range n.neighbours {
			alike, recurs = alike && kindOf(name) == k, recurs || isPin[name]
		}
	}
	return alike || recurs
}

// neighboursIn cuts up what follows a colon, which may be in brackets.
func neighboursIn(text string) []string {
	text = strings.Trim(text, " \t,;")
	if isGroup(text) && text[0] != '(' {
		text = text[1 : len(text)-1]
	}
	fields, _, err := layout{groupsAreCells: true}.cut(text)
	if err != nil {
		return []string{""}
	}
	var names []string
	for _, field := range unquoted(fields) {
		if strings.Trim(field, "0123456789 \t") == "" {
			names = append(names, strings.Fields(field)...)
		} else {
			names = append(names, field)
		}
	}
	for i, name := range names {
		names[i] = canonicalName(name)
	}
	return names
}

// readHeaded reads lines such as "2: 1 3 5". After an empty line, the first pin
// begins another graph, as in the downloads of the House of Graphs.
func (d *document) readHeaded() (reading, error) {
	var lists [][]neighbourhood
	last := 0
	for l := range d.lines() {
		if err := d.fits(l); err != nil {
			return reading{}, err
		}
		m := adjacencyHead.FindStringSubmatch(l.text)
		if m == nil && nautyTitle.MatchString(l.text) {
			continue
		}
		var n neighbourhood
		if m == nil { // a long list goes on
			list := lists[len(lists)-1]
			n = list[len(list)-1]
			n.neighbours = append(n.neighbours, neighboursIn(l.text)...)
			lists[len(lists)-1] = list[:len(list)-1]
		} else {
			n = neighbourhood{l.number, canonicalName(strings.Trim(m[1], `"'`)), neighboursIn(m[3])}
			if lists == nil || l.number > last+1 && n.pin == lists[len(lists)-1][0].pin {
				lists = append(lists, nil)
			}
		}
		if err := d.hold(bytesPerNeighbour * int64(1+len(l.text)/2)); err != nil {
			return reading{}, err
		}
		lists[len(lists)-1], last = append(lists[len(lists)-1], n), l.number
	}
	var all reading
	for _, list := range lists {
		found, err := d.readNeighbourhoods(list)
		if err != nil {
			return reading{}, err
		}
		if !isAboutItself(list) && (len(list) > 1 || isWord(list[0].pin)) {
			all.doubt = fault.Invalidf("what stands before its colons is unlike what follows them, so they may not be pins and their neighbours")
		}
		all.records = append(all.records, found.records...)
	}
	return all, nil
}

// firstByPlace returns the number of the first pin, in a list without the pins' names.
func firstByPlace(list []neighbourhood) int {
	if slices.ContainsFunc(list, func(n neighbourhood) bool { return slices.Contains(n.neighbours, strconv.Itoa(len(list))) }) {
		return 1
	}
	return 0
}

// isSymmetricByPlace reports whether the i-th list holds the neighbours of pin i,
// with every edge given from both ends. Other lists do not by chance.
func isSymmetricByPlace(list []neighbourhood) bool {
	first := firstByPlace(list)
	var arcs []graph.Edge
	for v, n := range list {
		for _, name := range n.neighbours {
			w, err := strconv.Atoi(name)
			w -= first
			if err != nil || w < 0 || w >= len(list) || w == v {
				return false
			}
			arcs = append(arcs, graph.Edge{int32(v), int32(w)})
		}
	}
	set := newArcSet(arcs)
	return len(arcs) > 0 && countFunc(arcs, set.hasReverseOf) == len(arcs) && len(slices.Compact(set)) == len(arcs)
}

// readNeighbourhoods reads one graph. Its edges are given from both ends, or else all from one.
func (d *document) readNeighbourhoods(list []neighbourhood) (reading, error) {
	if len(list) == 0 {
		return reading{}, errNoFigure
	}
	b := d.newBuilder()
	byPlace, first := list[0].pin == "", firstByPlace(list)
	for v, n := range list {
		b.at = n.line
		if byPlace {
			n.pin = strconv.Itoa(first + v)
		}
		if _, twice := b.numbers[n.pin]; twice {
			b.failf("pin %s has a second list of neighbours", fault.Quote(n.pin))
		}
		b.checkedPin(n.pin)
	}
	for v, n := range list {
		b.at = n.line
		for _, name := range n.neighbours {
			if byPlace {
				b.declared(name)
			}
			b.join(int32(v), b.checkedPin(name), true)
		}
	}
	if b.err != nil {
		return reading{}, b.err
	}
	set := newArcSet(b.arcs)
	oneWay := slices.IndexFunc(b.arcs, func(arc graph.Edge) bool { return int(arc[1]) < len(list) && !set.hasReverseOf(arc) })
	if oneWay >= 0 && slices.ContainsFunc(b.arcs, set.hasReverseOf) {
		return reading{}, b.errOneWay(b.arcs[oneWay])
	}
	b.forgetDirections()
	return one(b.record())
}
