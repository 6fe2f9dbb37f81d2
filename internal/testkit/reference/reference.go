// Package reference gives tests their known answers. Each table in testdata begins
// by saying what it holds and whose figures they are.
package reference

import (
	"embed"
	"os"
	"strconv"
	"strings"
	"testing"
)

//go:embed testdata/*.tsv
var tables embed.FS

// A Row maps a table's column names to the cells of one line.
type Row map[string]string

// Int returns a cell as a number.
func (r Row) Int(t testing.TB, column string) int64 {
	t.Helper()
	n, err := strconv.ParseInt(r[column], 10, 64)
	if err != nil {
		t.Fatalf("column %s: %v", column, err)
	}
	return n
}

// Long reports whether KAYLES_LONG asks for the cases that take many seconds.
func Long() bool { return os.Getenv("KAYLES_LONG") != "" }

// Table returns the rows of a table, such as "periods.tsv".
func Table(t testing.TB, name string) []Row {
	t.Helper()
	text, err := tables.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	var columns []string
	var rows []Row
	for line := range strings.Lines(string(text)) {
		cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		switch {
		case cells[0] == "" || cells[0][0] == '#':
		case columns == nil:
			columns = cells
		case len(cells) != len(columns):
			t.Fatalf("%s: %q does not have %d cells", name, line, len(columns))
		default:
			row := Row{}
			for i, cell := range cells {
				row[columns[i]] = cell
			}
			rows = append(rows, row)
		}
	}
	return rows
}
