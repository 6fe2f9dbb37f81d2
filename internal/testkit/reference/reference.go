// Package reference gives tests the tables of known answers that may lie beside
// the checkout, in ../shared/reference. They are not part of the project.
package reference

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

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

// Table reads a tab-separated table, or skips the test if it is absent.
func Table(t testing.TB, name string) []Row {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(moduleRoot(t), "..", "shared", "reference", name))
	if err != nil {
		t.Skipf("no reference table: %v", err)
	}
	var columns []string
	var rows []Row
	for line := range strings.Lines(string(text)) {
		cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		switch {
		case cells[0] == "" || cells[0][0] == '#':
		case columns == nil:
			columns = cells
		default:
			row := Row{}
			for i, cell := range cells[:min(len(cells), len(columns))] {
				row[columns[i]] = cell
			}
			rows = append(rows, row)
		}
	}
	return rows
}

func moduleRoot(t testing.TB) string {
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil || dir == filepath.Dir(dir) {
			return dir
		}
		dir = filepath.Dir(dir)
	}
}
