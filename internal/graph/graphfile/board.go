package graphfile

import (
	"strings"
	"unicode/utf8"

	"github.com/kayles-go/kayles/internal/base/fault"
)

// ParseBoard reads a board as Cram programs write it: . is a free cell, # a blocked
// one, and | ends a row. The free cells are the pins.
func ParseBoard(text string) (Record, error) {
	d, err := typed(text)
	if err != nil {
		return Record{}, err
	}
	found, err := readBoard(d)
	if err != nil {
		return Record{}, err
	}
	found.records[0].Format = Board
	return found.records[0], nil
}

func isBoardRow(text string) bool { return strings.Trim(text, ".#|/ \t") == "" }

// boardLines yields what is not blank or a comment. A row may begin with #.
func (d *document) boardLines(yield func(line) bool) {
	for l := range d.allLines() {
		if !l.isBlank() && (isBoardRow(l.text) || !l.isComment() || isMistypedBoardRow(l.text)) && !yield(l) {
			return
		}
	}
}

// isMistypedBoardRow tells a row such as #.x. from a comment.
func isMistypedBoardRow(text string) bool {
	symbols := strings.Count(text, ".") + strings.Count(text, "#") + strings.Count(text, "|")
	return !strings.Contains(strings.TrimSpace(text), " ") && 2*symbols > len(text)
}

func resemblesBoard(d *document) bool {
	free := false
	for l := range d.boardLines {
		if !isBoardRow(l.text) {
			return false
		}
		free = free || strings.Contains(l.text, ".")
	}
	return free
}

var boardAsPicture = strings.NewReplacer(".", "o", "#", ".", " ", "", "\t", "", "/", "|")

func readBoard(d *document) (reading, error) {
	var rows []string
	last := 0
	for l := range d.boardLines {
		if wrong := strings.Trim(l.text, ".#|/ \t"); wrong != "" {
			symbol, _ := utf8.DecodeRuneInString(wrong)
			return reading{}, l.errorf("has %q, which is neither a free cell (.) nor a blocked one (#)", symbol)
		}
		if last > 0 && l.number > last+1 {
			return reading{}, l.errorf("is cut off from the rows above; a file holds one board")
		}
		if last > 0 && strings.Contains(strings.TrimRight(l.text, "| \t"), "|") {
			return reading{}, l.errorf("has several rows, below another line; a file holds one board")
		}
		if err := d.holdPicture(l.text, "."); err != nil {
			return reading{}, err
		}
		last = l.number
		rows = append(rows, strings.Split(strings.TrimSuffix(boardAsPicture.Replace(l.text), "|"), "|")...)
	}
	if len(rows) == 0 || len(rows) == 1 && rows[0] == "" {
		return reading{}, fault.Invalidf("the board is empty; write . for a free cell, # for a blocked one and | between rows")
	}
	for i, row := range rows {
		if len(row) != len(rows[0]) || row == "" {
			return reading{}, fault.Invalidf("row %d of the board has %d cells and row 1 has %d; write # for each blocked cell", i+1, len(row), len(rows[0]))
		}
	}
	record, err := fromRows(rows)
	return reading{records: []Record{record}, doubt: errBoardOrDrawing}, err
}

var errBoardOrDrawing = fault.Invalidf("it may be a board whose free cells are dots, or a picture whose dots are gaps and whose pins should be o")
