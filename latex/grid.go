package latex

import (
	"slices"
	"strconv"
	"strings"
)

// A grid has a cell for each of a range of heaps. Heap n stands in column n modulo
// the length of a row, and each row is headed by the heap of its column 0.
type grid struct {
	first     int64
	cells     []string  // in LaTeX
	widths    []float64 // of the cells
	rowLength int64
}

// Widths are in points, for the class article at 10pt.
const (
	textWidth  = 345
	digitWidth = 5.75 // in bold
	tinyWidth  = 3.41 // of a digit in the head of a column
	// The padding on either side of a cell shrinks before a row is cut in pieces.
	leastPadding, mostPadding = 1.2, 5
)

const (
	// plainRow is the length of a row where there is no period to show.
	plainRow = 20
	// longestRow is the longest period that gets a row, in several pieces.
	longestRow = 400
	// mostRows keeps a tabular, which cannot break, to less than half a page.
	mostRows = 20
)

func (g *grid) add(cell string, width float64) {
	g.cells, g.widths = append(g.cells, cell), append(g.widths, width)
}

func (g grid) last() int64 { return g.first + int64(len(g.cells)) - 1 }

// foldBy makes a row a period, if that is readable. A period of 0 is none.
func (g *grid) foldBy(period int64) {
	g.rowLength = period
	if period >= 2 && period <= longestRow {
		return
	}
	g.rowLength = plainRow
	for g.rowLength > 1 && g.rowLength > g.fittingColumns() {
		g.rowLength /= 2 // 10, 5, 2, 1
	}
}

func (g grid) labelWidth() float64 { return digitWidth * float64(width(g.last())) }

func (g grid) columnWidth() float64 { return max(slices.Max(g.widths), headWidth(g.rowLength-1)) }

func (g grid) fittingColumns() int64 {
	return max(int64((textWidth-g.labelWidth()-2*mostPadding)/(g.columnWidth()+2*leastPadding)), 1)
}

func headWidth(column int64) float64 { return tinyWidth * float64(width(column)) }

func width(n int64) int { return len(strconv.FormatInt(n, 10)) }

// write writes the grid as tabulars. Rows that are too wide for the page are cut into
// equal pieces, so that heaps a period apart still stand one under another.
func (g grid) write(p page) {
	pieces := (g.rowLength-1)/g.fittingColumns() + 1
	columns := (g.rowLength-1)/pieces + 1
	p.printf("\\begin{center}\n\\setlength{\\tabcolsep}{%.2fpt}\n", g.padding(columns))
	for top := g.first - g.first%g.rowLength; top <= g.last(); top += mostRows * g.rowLength {
		for left := int64(0); left < g.rowLength; left += columns {
			g.writeTabular(p, top, left, min(left+columns, g.rowLength))
		}
	}
	p.printf("\\end{center}\n")
}

// padding returns the most that lets every piece of so many columns fit.
func (g grid) padding(columns int64) float64 {
	widest := make([]float64, g.rowLength)
	for i, width := range g.widths {
		column := (g.first + int64(i)) % g.rowLength
		widest[column] = max(widest[column], width)
	}
	padding := float64(mostPadding)
	for left := int64(0); left < g.rowLength; left += columns {
		room := textWidth - g.labelWidth() - 2*mostPadding
		for column := left; column < min(left+columns, g.rowLength); column++ {
			room -= max(widest[column], headWidth(column))
		}
		padding = min(padding, room/float64(2*columns))
	}
	return max(padding, leastPadding)
}

// writeTabular writes the columns from left to just before right, of the rows from
// heap top on. It leaves out rows that have no cell there.
func (g grid) writeTabular(p page, top, left, right int64) {
	var rows []string
	for row := top; row < top+mostRows*g.rowLength && row+left <= g.last(); row += g.rowLength {
		if row+right <= g.first {
			continue
		}
		cells := []string{strconv.FormatInt(row, 10)}
		for heap := row + left; heap < row+right; heap++ {
			cells = append(cells, g.cell(heap))
		}
		rows = append(rows, strings.Join(cells, " & ")+" \\\\\n")
	}
	if len(rows) == 0 {
		return
	}
	p.printf("\\begin{tabular}{@{}r@{\\hspace{4pt}}|@{\\hspace{4pt}}*{%d}{c}}\n$+$", right-left)
	for column := left; column < right; column++ {
		p.printf(" & {\\tiny %d}", column)
	}
	p.printf(" \\\\\n\\hline\n%s\\end{tabular}\\par\\medskip\n", strings.Join(rows, ""))
}

func (g grid) cell(heap int64) string {
	if heap < g.first || heap > g.last() {
		return ""
	}
	return g.cells[heap-g.first]
}
