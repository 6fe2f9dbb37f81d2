package graphfile

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/graph"
)

const (
	pinSymbols = "oOI●•|"
	gapSymbols = ".Xx_-·"

	// maxCells bounds a picture's height times its width, which drawing it takes.
	maxCells = 16 * graph.MaxVertices
)

// A Cell is a place in a picture, counted from 0.
type Cell struct{ Row, Column int32 }

// isPictureRow allows # too, as a wall.
func isPictureRow(text string) bool { return wrongSymbols(text) == "" }

// wrongSymbols returns a text from the first symbol on that no picture has.
func wrongSymbols(text string) string {
	return strings.TrimLeftFunc(text, func(r rune) bool {
		return r == 'o' || r == '.' || strings.ContainsRune(pinSymbols+gapSymbols+"#/ \t", r)
	})
}

// pinSymbolsIn counts the different symbols for a pin that a text has.
func pinSymbolsIn(text string) (count int) {
	for _, symbol := range pinSymbols {
		if strings.ContainsRune(text, symbol) {
			count++
		}
	}
	return count
}

// Picture reads rows of pins and gaps, on separate lines or between slashes.
// Pins that are side by side or one above the other are joined.
func Picture(text string) (Record, error) {
	d, err := typed(text)
	if err != nil {
		return Record{}, err
	}
	found, err := readPicture(d)
	if err != nil {
		return Record{}, err
	}
	return found.records[0], nil
}

// pictureLines yields the rows of a picture, of which some may begin with # as
// comments do. Above or below a picture without other walls, a line of # is a comment.
func (d *document) pictureLines(yield func(line) bool) {
	first := d.firstLine()
	mayBeSpaced := first.number == 0 || strings.Contains(first.text, " ")
	isRow := func(l line) bool {
		text := strings.TrimSpace(l.text)
		return !l.isComment() || strings.HasPrefix(text, "#") && (mayBeSpaced || !strings.HasPrefix(text, "# ") || len(text) == len(first.text)) && isPictureRow(l.text) && strings.ContainsAny(l.text, pinSymbols+".")
	}
	top, bottom, walled := 0, 0, false
	for l := range d.allLines() {
		if isRow(l) {
			top, bottom, walled = cmp.Or(top, l.number), l.number, walled || strings.Contains(l.text, "#")
		}
	}
	for l := range d.allLines() {
		isWall := strings.Contains(l.text, "#") && strings.Trim(l.text, "# \t") == "" && (walled || top < l.number && l.number < bottom)
		if (isWall || isRow(l)) && !yield(l) {
			return
		}
	}
}

// resemblesPicture leaves a board to its reader, and an edge list that begins with "x o".
func resemblesPicture(d *document) bool {
	if first := d.firstLine(); !isPictureRow(first.text) || len(strings.Fields(start(first.text))) == 2 && !d.isAllPicture() {
		return false
	}
	for range d.pictureLines {
		return !resemblesBoard(d) || !strings.Contains(d.body(), "#") && d.firstLine().number > 0
	}
	return false
}

func (d *document) isAllPicture() bool {
	for l := range d.lines() {
		if !isPictureRow(l.text) {
			return false
		}
	}
	return true
}

// holdPicture is hold for a line of a picture whose pins are the given symbols.
func (d *document) holdPicture(text, symbols string) error {
	const bytesPerSymbol, bytesPerRow = 4, 64 // copies, as blanks are dealt with
	var pins int64
	for _, symbol := range symbols {
		pins += int64(strings.Count(text, string(symbol)))
	}
	rows := 1 + strings.Count(text, "/") + strings.Count(text, "|")
	if err := d.holdGraph(pins, 2*pins); err != nil {
		return err
	}
	return d.hold(bytesPerSymbol*int64(len(text)) + bytesPerRow*int64(rows))
}

func readPicture(d *document) (reading, error) {
	var all []line
	for l := range d.pictureLines {
		if wrong := wrongSymbols(l.text); wrong != "" {
			symbol, _ := utf8.DecodeRuneInString(wrong)
			return reading{}, l.errorf("has %q, which is neither a pin (o) nor a gap (.)", symbol)
		}
		if err := d.holdPicture(l.text, pinSymbols); err != nil {
			return reading{}, err
		}
		all = append(all, l)
	}
	rows, err := pictureRows(all)
	if err != nil {
		return reading{}, err
	}
	if whole := strings.Join(rows, ""); strings.Contains(whole, "#") {
		if err := checkWalls(rows, whole); err != nil {
			return reading{}, err
		}
	}
	return one(fromRows(rows))
}

// checkWalls refuses a picture in which # may be something other than a gap.
func checkWalls(rows []string, whole string) error {
	if isBoardRow(whole) {
		return fault.Invalidf("it looks like a board; put board: before it, or write o for a pin and . for a gap")
	}
	width := utf8.RuneCountInString(rows[0])
	if pinSymbolsIn(whole) == 0 || strings.Contains(whole, ".") || slices.ContainsFunc(rows, func(row string) bool { return utf8.RuneCountInString(row) != width }) {
		return fault.Invalidf("it is unclear whether # is a wall, a pin or a comment; write o for a pin and . for a gap")
	}
	return nil
}

// fromRows joins the pins of a picture that has one character to a cell.
func fromRows(rows []string) (Record, error) {
	if slices.ContainsFunc(rows, func(row string) bool { return utf8.RuneCountInString(row) > maxCells/len(rows) }) {
		return Record{}, fault.Limitf("the picture has more than %d cells", maxCells)
	}
	record := Record{Frame: Cell{Row: int32(len(rows))}}
	var edges []graph.Edge
	above := 0 // the first pin that may stand above the one being read
	for r, row := range rows {
		cell := Cell{Row: int32(r)}
		for _, symbol := range row {
			if strings.ContainsRune(pinSymbols, symbol) {
				v, over := len(record.Cells), Cell{cell.Row - 1, cell.Column}
				record.Cells = append(record.Cells, cell)
				for cmp.Or(cmp.Compare(record.Cells[above].Row, over.Row), cmp.Compare(record.Cells[above].Column, over.Column)) < 0 {
					above++
				}
				if record.Cells[above] == over {
					edges = append(edges, graph.Edge{int32(above), int32(v)})
				}
				if v > 0 && record.Cells[v-1] == (Cell{cell.Row, cell.Column - 1}) {
					edges = append(edges, graph.Edge{int32(v - 1), int32(v)})
				}
				if err := graph.CheckSize(int64(v)+1, 0); err != nil {
					return Record{}, err
				}
			}
			cell.Column++
		}
		record.Frame.Column = max(record.Frame.Column, cell.Column)
	}
	if record.Frame.Column == 0 {
		return Record{}, fault.Invalidf("the picture is empty")
	}
	if whole := strings.Join(rows, ""); len(record.Cells) == 0 && strings.ContainsAny(whole, "Xx") {
		return Record{}, fault.Invalidf("the picture has no pins, as X is a gap; write o for a pin and . for a gap")
	}
	record.Graph = graph.New(len(record.Cells), edges)
	return record, nil
}

// pictureRows returns the rows, one character to a cell. A space may be an indent,
// a separator between cells or a gap; a picture that leaves this open is refused.
func pictureRows(all []line) ([]string, error) {
	var rows []string
	hasGaps := slices.ContainsFunc(all, func(l line) bool { return strings.ContainsAny(l.text, gapSymbols+"#") })
	for i, l := range all {
		if i > 0 && l.number > all[i-1].number+1 {
			return nil, l.errorf("is cut off from the rows above; write a row of . for an empty row, and no comments between rows")
		}
		some, err := splitRows(l, hasGaps)
		if err != nil {
			return nil, err
		}
		rows = append(rows, some...)
	}
	rows = unspaced(dedented(rows))
	for _, row := range rows {
		if strings.Contains(row, "\t") || hasGaps && strings.Contains(row, " ") {
			return nil, fault.Invalidf("it is unclear whether the blanks in the row %s are gaps; write . for each gap", fault.Quote(row))
		}
	}
	return rows, nil
}

// splitRows cuts a line at its slashes.
func splitRows(l line, hasGaps bool) ([]string, error) {
	text := strings.TrimSuffix(l.text, "/")
	rows := strings.Split(text, "/")
	if len(rows) == 1 {
		return rows, nil
	}
	trimmed := make([]string, len(rows))
	for i, row := range rows {
		trimmed[i] = strings.TrimSpace(row)
	}
	switch {
	case hasGaps || strings.Join(trimmed, "/") == text || strings.Join(trimmed, " / ") == strings.TrimSpace(text):
		return trimmed, nil
	case slices.ContainsFunc(rows, func(row string) bool { return utf8.RuneCountInString(row) != utf8.RuneCountInString(rows[0]) }):
		return nil, l.errorf("leaves it unclear whether its blanks are gaps; write . for each gap")
	}
	return rows, nil
}

// dedented removes the indent that all rows share, and their trailing blanks.
func dedented(rows []string) []string {
	indent := maxBytes
	for i, row := range rows {
		rows[i] = strings.TrimRight(row, " \t")
		if rows[i] != "" {
			indent = min(indent, len(row)-len(strings.TrimLeft(row, " \t")))
		}
	}
	for i, row := range rows {
		rows[i] = row[min(indent, len(row)):]
	}
	return rows
}

// unspaced drops every second column if all of those are blank.
func unspaced(rows []string) []string {
	narrow := make([]string, len(rows))
	for i, row := range rows {
		var kept strings.Builder
		separator := false
		for _, symbol := range row {
			if !separator && symbol != '\t' {
				kept.WriteRune(symbol)
			} else if !separator || symbol != ' ' && symbol != '\t' {
				return rows
			}
			separator = !separator
		}
		narrow[i] = kept.String()
	}
	return narrow
}
