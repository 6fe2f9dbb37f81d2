// Package graphfile reads graphs as programs write them and people type them:
// graph6 and sparse6, DIMACS, edge lists and pictures.
package graphfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/graph"
)

// maxBytes bounds the text of one graph. It is room for graph.MaxEdges edges.
const maxBytes = 1 << 28

// A Record is one graph, with what its text calls the vertices.
type Record struct {
	Graph graph.Graph
	Code  string   // the graph6 or sparse6 text, if it came as that
	Cells []Cell   // of each vertex, if it came as a picture
	Frame Cell     // a picture's height and width
	Names []string // of each vertex, if it came as an edge list
	First int      // otherwise, the number that vertex 0 goes by
}

// A line is one that is neither blank nor a comment.
type line struct {
	number int
	text   string
}

// wrap says in which line an error lies.
func (l line) wrap(err error) error { return fmt.Errorf("line %d: %w", l.number, err) }

func (l line) errorf(format string, args ...any) error {
	return l.wrap(fault.Invalidf("%s %s", fault.Quote(strings.TrimSpace(l.text)), fmt.Sprintf(format, args...)))
}

// Read yields the graphs in a text, whose format it tells from the content. Lines
// of graph6 and sparse6 are streamed. An error ends the sequence.
func Read(r io.Reader) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		var held []line
		var size int
		streaming := false
		for l, err := range lines(r) {
			if err != nil {
				yield(Record{}, err)
				return
			}
			if streaming || held == nil && startsStream(l.text) {
				streaming = true
				if !yieldCode(l, yield) {
					return
				}
				continue
			}
			if size += len(l.text) + 1; size > maxBytes || len(held) > 2*graph.MaxEdges {
				yield(Record{}, errTooLong)
				return
			}
			held = append(held, l)
		}
		if !streaming {
			yield(readWhole(held))
		}
	}
}

// spreadsheetError matches what a spreadsheet shows in place of a name.
var spreadsheetError = regexp.MustCompile(`^#(N/A|NAME\?|[A-Z]+(/0)?!)([,;\t]|$)`)

var errTooLong = fault.Limitf("the text of a figure is longer than %d MiB", maxBytes>>20)

func startsStream(text string) bool {
	text = strings.TrimSpace(text)
	if isPicture(text) {
		return false
	}
	if strings.HasPrefix(text, ">>") {
		return true
	}
	_, err := Decode(text)
	return err == nil
}

// yieldCode yields the graph on one line of a stream, and reports whether to go on.
func yieldCode(l line, yield func(Record, error) bool) bool {
	text := strings.TrimSpace(l.text)
	if text == graph6Header || text == sparse6Header {
		return true
	}
	record, err := Decode(text)
	if err != nil {
		yield(Record{}, l.wrap(fmt.Errorf("%s: %w", fault.Quote(text), err)))
		return false
	}
	return yield(record, nil)
}

// readWhole reads a text that holds one graph.
func readWhole(all []line) (Record, error) {
	if len(all) == 0 {
		return Record{}, fault.Invalidf("there is no figure in it")
	}
	if first := strings.TrimSpace(all[0].text); isPicture(first) && !isListOfLetters(all) {
		return readPicture(all)
	}
	if isDIMACS(all) {
		return readDIMACS(all)
	}
	for _, l := range all {
		if hasEdge(l.text) {
			return readEdges(all)
		}
	}
	_, err := Decode(strings.TrimSpace(all[0].text))
	return Record{}, all[0].wrap(fmt.Errorf("%s is no edge or picture, and as graph6: %w", fault.Quote(all[0].text), err))
}

// isListOfLetters recognises an edge list that starts like a picture, with "x o".
func isListOfLetters(all []line) bool {
	picture := true
	for _, l := range all {
		picture = picture && isPicture(l.text)
	}
	return !picture && len(strings.Fields(all[0].text)) == 2
}

// lines yields the lines that matter, as UTF-8 without invisible characters.
func lines(r io.Reader) iter.Seq2[line, error] {
	return func(yield func(line, error) bool) {
		scanner := bufio.NewScanner(transform.NewReader(r, textunicode.BOMOverride(transform.Nop)))
		scanner.Buffer(nil, maxBytes)
		scanner.Split(splitLines())
		for number := 1; scanner.Scan(); number++ {
			l := line{number, scanner.Text()}
			if strings.ContainsRune(l.text, 0) {
				yield(l, l.wrap(fault.Invalidf("this is not plain text; save it as text or CSV, in UTF-8")))
				return
			}
			if l.text = tidy(l.text); !isComment(strings.TrimSpace(l.text)) && !yield(l, nil) {
				return
			}
		}
		if err := scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield(line{}, errTooLong)
		} else if err != nil {
			yield(line{}, err)
		}
	}
}

// splitLines ends a line at LF, CRLF or CR. It cuts one short at a zero byte, so
// that binary data is refused at once.
func splitLines() bufio.SplitFunc {
	searched, afterCR := 0, false
	return func(data []byte, atEOF bool) (advance int, token []byte, err error) {
		start := 0
		if afterCR && len(data) > 0 && data[0] == '\n' {
			start = 1
		}
		from := max(searched, start)
		at := bytes.IndexAny(data[from:], "\r\n\x00")
		switch end := from + at; {
		case at >= 0 && data[end] == 0:
			return end + 1, data[start : end+1], bufio.ErrFinalToken
		case at >= 0:
			searched, afterCR = 0, data[end] == '\r'
			return end + 1, data[start:end], nil
		case atEOF && len(data) > start:
			return len(data), data[start:], bufio.ErrFinalToken
		}
		searched = len(data)
		return 0, nil, nil
	}
}

func tidy(text string) string {
	if !utf8.ValidString(text) {
		text, _ = charmap.Windows1252.NewDecoder().String(text) // every byte has a meaning
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\x1a', r > unicode.MaxASCII && unicode.Is(unicode.Cf, r): // DOS's end of file; zero-width marks
			return -1
		case r != '\t' && unicode.IsSpace(r):
			return ' '
		}
		return r
	}, text)
}

// isComment also covers blank lines, and the notes that nauty's tools, spreadsheets
// and Markdown put around data.
func isComment(text string) bool {
	for _, prefix := range []string{"#", `"#`, "%", "//", ">A ", ">Z ", "sep="} {
		if strings.HasPrefix(text, prefix) {
			return !spreadsheetError.MatchString(text)
		}
	}
	return strings.Trim(text, ",;\t ") == "" || strings.HasPrefix(text, "```") && len(text) < 48 // graph6 with that start is longer
}
