package graphfile

import (
	"regexp"
	"strings"
)

var (
	pajekOpening = regexp.MustCompile(`(?i)^\s*\*(vertices|network)\b`)
	// A vertex's number and its label, which may be quoted. A place and a shape may follow.
	pajekVertex = regexp.MustCompile(`^\s*(\d+)(?:\s+(?:"([^"]*)"|(\S+))|\s*$)`)
)

func resemblesPajek(d *document) bool { return pajekOpening.MatchString(d.opening()) }

// A network is a Pajek file, as far as it is read.
type network struct {
	*builder
	section string
	labels  []string // nil before *vertices
	rows    int      // of the matrix
}

func readPajek(d *document) (reading, error) {
	n := network{builder: d.newBuilder()}
	for l := range d.lines() {
		n.at = l.number
		n.fail(d.fits(l))
		if n.err != nil {
			break
		}
		if fields := strings.Fields(l.text); len(fields) > 0 && fields[0][0] == '*' {
			n.begin(strings.ToLower(fields[0]), fields[1:])
		} else {
			n.readLine(l, fields)
		}
	}
	n.at = 0
	n.endSection()
	if n.labels == nil {
		n.failf("it has no line *Vertices N")
	}
	n.relabel(n.labels)
	return one(n.record())
}

func (n *network) begin(section string, arguments []string) {
	n.endSection()
	switch section {
	case "*network":
	case "*vertices":
		counts, ok := wholeNumbers(arguments) // a second counts the first side of a two-mode network
		if !ok || len(counts) < 1 || len(counts) > 2 || n.labels != nil {
			n.refuseLine("is not the one line *Vertices N of a network")
			return
		}
		n.number(counts[0], 1)
		n.labels = make([]string, n.order)
	case "*edges", "*arcs", "*edgeslist", "*arcslist", "*matrix":
	default:
		n.refuseLine("begins a section that is not read")
	}
	n.section, n.rows = section, 0
}

func (n *network) endSection() {
	if n.section == "*matrix" && n.rows != n.order {
		n.failf("the matrix has %d rows for %d vertices", n.rows, n.order)
	}
}

func (n *network) readLine(l line, fields []string) {
	directed := strings.HasPrefix(n.section, "*arcs")
	switch {
	case n.section == "*vertices":
		n.readVertex(l)
	case (n.section == "*edges" || n.section == "*arcs") && len(fields) >= 2: // a weight and a style may follow
		n.join(n.numbered(fields[0]), n.numbered(fields[1]), directed)
	case strings.HasSuffix(n.section, "list"):
		v := n.numbered(fields[0])
		for _, field := range fields[1:] {
			n.join(v, n.numbered(field), directed)
		}
	case n.section == "*matrix" && len(fields) == n.order && n.rows < n.order:
		n.joinRow(int32(n.rows), fields)
		n.rows++
	default:
		n.refuseLine("does not belong to the section that it is in")
	}
}

func (n *network) readVertex(l line) {
	match := pajekVertex.FindStringSubmatch(l.text)
	if match == nil {
		n.refuseLine("is not a vertex's number and label")
		return
	}
	switch v := n.numbered(match[1]); {
	case n.err != nil:
	case n.labels[v] != "":
		n.refuseLine("labels a vertex again; edges need the line *Edges above them")
	default:
		n.labels[v] = match[2] + match[3]
	}
}
