package graphfile

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kayles-go/kayles/internal/base/fault"
)

var matrixMarketBanner = regexp.MustCompile(`(?im)^\s*%%?MatrixMarket[ \t]+(.*)`)

// bannerOf returns the words after %%MatrixMarket, if that is among the first comments.
func bannerOf(d *document) []string {
	match := matrixMarketBanner.FindStringSubmatch(start(d.text[:len(d.text)-len(d.body())]))
	if match == nil {
		return nil
	}
	return strings.Fields(strings.ToLower(match[1]))
}

func resemblesMatrixMarket(d *document) bool { return bannerOf(d) != nil }

// A marketMatrix is an adjacency matrix in Matrix Market's format, as far as it is read.
type marketMatrix struct {
	*builder
	sparse, valued, symmetric bool
	row, column               int32 // of a dense matrix's next entry
	doubt                     error
}

func readMatrixMarket(d *document) (reading, error) {
	banner := bannerOf(d)
	if len(banner) != 4 || banner[0] != "matrix" || !slices.Contains([]string{"coordinate", "array"}, banner[1]) ||
		!slices.Contains([]string{"pattern", "integer", "unsigned-integer", "real", "double"}, banner[2]) ||
		!slices.Contains([]string{"general", "symmetric"}, banner[3]) {
		return reading{}, fault.Invalidf("it needs a first line such as %%%%MatrixMarket matrix coordinate pattern symmetric, for a real matrix that is general or symmetric")
	}
	m := marketMatrix{builder: d.newBuilder(), sparse: banner[1] == "coordinate", valued: banner[2] != "pattern", symmetric: banner[3] == "symmetric"}
	var sizes line
	var promised, entries int64
	for l := range d.lines() {
		m.at = l.number
		switch fields := strings.Fields(start(l.text)); {
		case sizes.number == 0:
			sizes, promised = l, m.readSizes(fields)
		case entries == promised:
			m.refuseLine("is past the %d entries that line %d promises", promised, sizes.number)
		default:
			entries++
			m.readEntry(fields)
		}
		m.fail(d.step())
		if m.err != nil {
			return reading{}, m.err
		}
	}
	switch {
	case sizes.number == 0:
		return reading{}, errNoFigure
	case entries < promised:
		return reading{}, sizes.errorf("promises %d entries, but %d follow", promised, entries)
	}
	record, err := m.record()
	return reading{records: []Record{record}, doubt: m.doubt}, err
}

// readSizes returns the number of entries.
func (m *marketMatrix) readSizes(fields []string) int64 {
	sizes, ok := wholeNumbers(fields)
	if !ok || m.sparse && len(sizes) != 3 || !m.sparse && len(sizes) != 2 || sizes[0] != sizes[1] {
		m.refuseLine("does not give the sizes of a square matrix")
		return 0
	}
	n := sizes[0]
	m.number(n, 1)
	switch {
	case m.sparse:
		return sizes[2]
	case m.symmetric:
		return n * (n + 1) / 2
	}
	return n * n
}

func (m *marketMatrix) readEntry(fields []string) {
	v, w, value := m.row, m.column, "1"
	switch {
	case !m.sparse && len(fields) == 1:
		value = fields[0]
		m.row++
		if int(m.row) == m.order { // column by column, and from the diagonal down if it is symmetric
			m.row, m.column = 0, m.column+1
			if m.symmetric {
				m.row = m.column
			}
		}
	case m.sparse && m.valued && len(fields) == 3:
		v, w, value = m.numbered(fields[0]), m.numbered(fields[1]), fields[2]
	case m.sparse && !m.valued && len(fields) == 2:
		v, w = m.numbered(fields[0]), m.numbered(fields[1])
	default:
		m.refuseLine("is not an entry of the kind that the first line announces")
	}
	switch x, ok := numberOf(value); {
	case !ok:
		m.refuseLine("has no number for its value")
	case x != 0:
		m.join(v, w, !m.symmetric)
	case m.sparse && v != w && m.doubt == nil:
		m.doubt = m.line(m.at).errorf("lists a zero, which may be an edge of weight 0 or no edge")
	}
}
