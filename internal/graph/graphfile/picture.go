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

func isPicture(text string) bool { return strings.Trim(text, pinSymbols+gapSymbols+"/ \t") == "" }

// Picture reads rows of pins and gaps, on separate lines or between slashes.
// Pins that are side by side or one above the other are joined.
func Picture(text string) (Record, error) {
	var all []line
	for l, err := range lines(strings.NewReader(text)) {
		if err != nil {
			return Record{}, err
		}
		all = append(all, l)
	}
	return readPicture(all)
}

func readPicture(all []line) (Record, error) {
	rows, err := pictureRows(all)
	if err != nil {
		return Record{}, err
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
	if int64(record.Frame.Row)*int64(record.Frame.Column) > maxCells {
		return Record{}, fault.Limitf("the picture has more than %d cells", maxCells)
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
	hasGaps := slices.ContainsFunc(all, func(l line) bool { return strings.ContainsAny(l.text, gapSymbols) })
	for i, l := range all {
		if wrong := strings.Trim(l.text, pinSymbols+gapSymbols+"/ \t"); wrong != "" {
			symbol, _ := utf8.DecodeRuneInString(wrong)
			return nil, l.errorf("has %q, which is neither a pin (o) nor a gap (.)", symbol)
		}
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
		if rows[i] = strings.TrimRight(row, " \t"); rows[i] != "" {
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
