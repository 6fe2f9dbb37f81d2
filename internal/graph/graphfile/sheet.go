package graphfile

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kayles-go/kayles/internal/graph"
)

// A sheet is a text cut into rows of cells, from which edge lists, adjacency lists
// and matrices are read. Each different text is stored once, as a word.
type sheet struct {
	*document
	layout
	rows  []row
	cells []word
	texts []string // of each word
	kinds []kind
	words map[string]word
	small []word // of the small whole numbers, which most names are, as a map is slow
}

// A word stands for the text of a cell.
type word int32

const emptyWord word = 0

// A row is a line of a sheet, without the empty cells at its end.
type row struct {
	number     int32 // of its line
	start, end int32 // in the sheet's cells
	style      style
}

func (r row) width() int         { return int(r.end - r.start) }
func (r row) is(s style) bool    { return r.style&s != 0 }
func (s *sheet) of(r row) []word { return s.cells[r.start:r.end] }

// at returns a cell, which is empty past the end of its row.
func (s *sheet) at(r row, column int) word {
	if column >= r.width() {
		return emptyWord
	}
	return s.cells[int(r.start)+column]
}

func (s *sheet) textsOf(r row) []string {
	texts := make([]string, r.width())
	for i, w := range s.of(r) {
		texts[i] = s.texts[w]
	}
	return texts
}

func (s *sheet) errorf(r row, format string, args ...any) error {
	return s.line(int(r.number)).errorf(format, args...)
}

// every reports whether all rows pass a test.
func every(rows []row, test func(row) bool) bool {
	return !slices.ContainsFunc(rows, func(r row) bool { return !test(r) })
}

// allOfKind reports whether all cells of the rows are of one kind.
func (s *sheet) allOfKind(rows []row, k kind) bool {
	return every(rows, func(r row) bool {
		return !slices.ContainsFunc(s.of(r), func(w word) bool { return s.kinds[w] != k })
	})
}

// uses counts the cells that hold each word.
func (s *sheet) uses() []int32 {
	uses := make([]int32, len(s.texts))
	for _, w := range s.cells {
		uses[w]++
	}
	return uses
}

// tableRule matches the line under the header of a table in Markdown or from a database.
var tableRule = regexp.MustCompile(`^[\s:|+-]*---[\s:|+-]*$`)

// asSheet cuts the text up, once.
func (d *document) asSheet() (*sheet, error) { return d.sheet.get(d.cutUp) }

func (d *document) cutUp() (*sheet, error) {
	const bytesPerRow, bytesPerCell, bytesPerWord = 28, 8, 100
	lines := strings.Count(d.text, "\n")
	if err := cmp.Or(d.checkLineCount(lines), d.hold(bytesPerRow*int64(lines))); err != nil {
		return nil, err
	}
	y, err := layoutOf(d)
	if err != nil {
		return nil, err
	}
	s := &sheet{document: d, layout: y, texts: []string{""}, kinds: []kind{emptyKind}, words: map[string]word{}}
	s.rows, s.cells, s.small = make([]row, 0, lines), make([]word, 0, 2*lines), make([]word, lines+2)
	var fields []string
	names := 0 // the words that can only be names
	for l := range d.lines() {
		if strings.Contains(l.text, "---") && tableRule.MatchString(l.text) {
			continue
		}
		var how style
		fields, how = cutPlainPair(fields[:0], l.text)
		if len(fields) == 0 {
			fields, how, err = y.cut(l.text)
		}
		if err != nil {
			return nil, l.errorf("%v", err)
		}
		r, known := row{number: int32(l.number), start: int32(len(s.cells)), style: how}, len(s.texts)
		for _, field := range fields {
			s.cells = append(s.cells, s.word(field))
		}
		for len(s.cells) > int(r.start) && s.cells[len(s.cells)-1] == emptyWord {
			s.cells = s.cells[:len(s.cells)-1]
		}
		r.end = int32(len(s.cells))
		if r.width() > 0 {
			s.rows = append(s.rows, r)
		}
		added := len(s.texts) - known
		if r.width() <= 2 && !y.groupsAreCells {
			names += added
		}
		if err := graph.CheckSize(int64(names-2*mostTitles), 0); err != nil {
			return nil, l.wrap(err)
		}
		if err := d.hold(bytesPerCell*int64(r.width()) + bytesPerWord*int64(added)); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// checkLineCount refuses, before any work, a list with a line for each of too many edges.
func (d *document) checkLineCount(lines int) error {
	if lines <= graph.MaxEdges {
		return nil
	}
	count := int64(-mostTitles - 1)
	for range d.lines() {
		count++
	}
	return graph.CheckSize(0, count)
}

// word returns the word of a field, which is added if it is new.
func (s *sheet) word(field string) word {
	text := canonicalName(field)
	w := s.find(text)
	if w != emptyWord || text == "" {
		return w
	}
	w = word(len(s.texts))
	s.texts, s.kinds = append(s.texts, text), append(s.kinds, kindOf(text))
	if n, ok := s.smallNumber(text); ok {
		s.small[n] = w
	} else {
		s.words[keyOf(text)] = w
	}
	return w
}

// find returns the word of a canonical name, or the empty one if no cell has it.
func (s *sheet) find(text string) word {
	if n, ok := s.smallNumber(text); ok {
		return s.small[n]
	}
	return s.words[keyOf(text)]
}

func (s *sheet) smallNumber(text string) (n int, ok bool) {
	if !isWhole(text) {
		return 0, false
	}
	n, err := strconv.Atoi(text)
	return n, err == nil && n < len(s.small)
}

// keyOf spells a tuple alike with and without blanks.
func keyOf(text string) string {
	if text == "" || closerOf(text[0]) == 0 {
		return text
	}
	return strings.ReplaceAll(text, ", ", ",")
}

// nautyTitle matches the line that showg and listg print above each graph.
var nautyTitle = regexp.MustCompile(`^\s*Graph \d+, order (\d+)\.\s*$`)

// blocks cuts the rows at empty lines and comments, and drops nauty's titles.
func (s *sheet) blocks() (blocks [][]row) {
	first := 0
	for i, r := range s.rows {
		isTitle := r.width() == 2 && s.kinds[s.at(r, 0)] == wordKind && nautyTitle.MatchString(strings.Join(s.textsOf(r), ", "))
		if i > first && (isTitle || r.number > s.rows[i-1].number+1) {
			blocks, first = append(blocks, s.rows[first:i]), i
		}
		if isTitle {
			first = i + 1
		}
	}
	if first < len(s.rows) {
		blocks = append(blocks, s.rows[first:])
	}
	return blocks
}
