// Package graphfile reads graphs as programs write them and people type them.
// docs/input.md describes the formats.
//
// A reader accepts only a text that it understands whole. Where no format is named,
// every format that the text resembles reads it, and they must agree.
package graphfile

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/base/text"
	"github.com/kayles-go/kayles/internal/graph"
)

// The limits on a text that is not streamed. They are room for graph.MaxEdges edges.
const (
	maxBytes = 1 << 28
	maxLines = 2 * graph.MaxEdges
)

var errTooLong = fault.Limitf("the text of a figure is longer than %d MiB or %d lines", maxBytes>>20, maxLines)

// A Record is one graph, with what its text calls the vertices.
type Record struct {
	Graph  graph.Graph
	Format Format   // that Read found it in, or Board
	Code   string   // the text, if it came as graph6, sparse6 or notation
	Cells  []Cell   // of each vertex, if it came as a picture or a board
	Frame  Cell     // a picture's height and width
	Names  []string // of each vertex, if the text names them
	First  int      // otherwise, the number that vertex 0 goes by
}

// Options say how to read.
type Options struct {
	Format     Format // or "", to tell it from the content
	Budget     budget.Budget
	IsNotation func(line string) bool // knows the lines of the format Notation
}

// Read yields the graphs in a text. Lines of graph6 and sparse6 are streamed. An
// error ends the sequence.
func Read(ctx context.Context, r io.Reader, options Options) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		d := &document{poller: budget.Poller{Context: ctx}, account: options.Budget.Open(), named: options.Format, isNotation: options.IsNotation}
		err := d.read(r, func(record Record) bool {
			d.release() // a stream keeps nothing of a graph that it has handed on
			return yield(record, nil)
		})
		if err != nil {
			yield(Record{}, err)
		}
	}
}

// read hands the graphs to use, until that returns false.
func (d *document) read(r io.Reader, use func(Record) bool) error {
	if err := d.named.Check(); err != nil {
		return err
	}
	var held strings.Builder
	decided, streaming := d.named != "", d.named == Graph6
	for l, err := range d.scan(r) {
		if err != nil {
			return err
		}
		if !decided && !l.isComment() {
			decided = true
			streaming, err = d.startsStream(l)
			if err != nil {
				return err
			}
		}
		switch {
		case !streaming:
			if held.Len()+len(l.text) > maxBytes || l.number > maxLines {
				return errTooLong
			}
			if err := d.hold(bytesPerCharacter * int64(len(l.text)+1)); err != nil {
				return err
			}
			held.WriteString(l.text)
			held.WriteByte('\n')
		case l.holdsCode():
			record, err := d.decodeLine(l)
			if err != nil || !use(record) {
				return err
			}
		}
	}
	if streaming {
		return nil
	}
	d.text = held.String()
	records, err := d.records()
	for _, record := range records {
		if !use(record) {
			break
		}
	}
	return err
}

// scan yields all lines, as UTF-8 without invisible characters.
func (d *document) scan(r io.Reader) iter.Seq2[line, error] {
	return func(yield func(line, error) bool) {
		scanner := bufio.NewScanner(text.NewReader(r))
		longest := min(maxBytes, max(d.account.Room()/bytesPerScannedCharacter, 1))
		scanner.Buffer(nil, int(longest))
		scanner.Split(splitLines())
		for number := 1; scanner.Scan(); number++ {
			l, err := tidy(line{number, scanner.Text()})
			if err == nil {
				err = d.step()
			}
			if !yield(l, err) || err != nil {
				return
			}
		}
		switch err := scanner.Err(); {
		case errors.Is(err, bufio.ErrTooLong) && longest < maxBytes:
			yield(line{}, d.outOfMemory())
		case errors.Is(err, bufio.ErrTooLong):
			yield(line{}, errTooLong)
		case err != nil:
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
		if afterCR && bytes.HasPrefix(data, []byte{'\n'}) {
			start = 1
		}
		for end := max(searched, start); end < len(data); end++ {
			switch data[end] {
			case 0:
				return end + 1, data[start : end+1], bufio.ErrFinalToken
			case '\r', '\n':
				searched, afterCR = 0, data[end] == '\r'
				return end + 1, data[start:end], nil
			}
		}
		if atEOF && len(data) > start {
			return len(data), data[start:], bufio.ErrFinalToken
		}
		searched = len(data)
		return 0, nil, nil
	}
}

// tidy drops what does not show, and empties the fence of a Markdown code block.
func tidy(l line) (line, error) {
	const shortestCodeLikeAFence = 48 // graph6 that begins with a backtick is longer
	if strings.HasPrefix(l.text, "```") && len(l.text) < shortestCodeLikeAFence {
		return line{number: l.number}, nil
	}
	if isPlain(l.text) {
		return l, nil
	}
	if strings.ContainsRune(l.text, 0) || !utf8.ValidString(l.text) {
		return l, fmt.Errorf("line %d: %w", l.number, fault.Invalidf("this is not plain text in one encoding; save it as text or CSV, in UTF-8"))
	}
	l.text = strings.Map(func(r rune) rune {
		switch {
		case r == '\x1a', r > unicode.MaxASCII && unicode.Is(unicode.Cf, r): // DOS's end of file; zero-width marks
			return -1
		case r != '\t' && unicode.IsSpace(r):
			return ' '
		}
		return r
	}, l.text)
	return l, nil
}

// isPlain reports whether a text is all printable ASCII and tabs.
func isPlain(text string) bool {
	for i := range len(text) {
		if c := text[i]; c < ' ' && c != '\t' || c > '~' {
			return false
		}
	}
	return true
}
