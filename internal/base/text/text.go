// Package text turns the bytes of a user's file into UTF-8. Every reader of text
// goes through it.
package text

import (
	"bufio"
	"bytes"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"github.com/kayles-go/kayles/internal/base/fault"
)

// NewReader returns r as UTF-8. It may be UTF-8, Windows-1252, or UTF-16 with a
// byte-order mark, which is dropped. It waits for no more than a line,
// so it suits a pipe or a terminal.
func NewReader(r io.Reader) io.Reader { return &reader{raw: bufio.NewReader(r)} }

// A reader passes on the ASCII that a file begins with. The library looks at only
// 1,024 bytes, so it is asked where there first is something to tell.
type reader struct {
	raw     *bufio.Reader
	begun   bool      // some ASCII has been passed on
	decoded io.Reader // the rest, from the first byte that is not ASCII
}

func (r *reader) Read(buffer []byte) (int, error) {
	if r.decoded != nil {
		return r.decoded.Read(buffer)
	}
	if _, err := r.raw.Peek(1); err != nil {
		return 0, err
	}
	ahead, _ := r.raw.Peek(min(len(buffer), r.raw.Buffered()))
	switch ascii := slices.IndexFunc(ahead, func(b byte) bool { return b >= utf8.RuneSelf }); {
	case ascii < 0:
		r.begun = true
		return r.raw.Read(buffer)
	case ascii > 0:
		r.begun = true
		return r.raw.Read(buffer[:ascii])
	}
	line, err := r.raw.ReadSlice('\n')
	if err != nil && err != io.EOF && err != bufio.ErrBufferFull {
		return 0, err
	}
	sample := append(bytes.Clone(line), '\n') // the library ignores a last character, as it may be cut short
	encoding, _, _ := charset.DetermineEncoding(sample, "text/plain")
	decoded := bufio.NewReader(encoding.NewDecoder().Reader(io.MultiReader(bytes.NewReader(sample[:len(line)]), r.raw)))
	first, _, _ := decoded.ReadRune() // an error comes again with the next read
	if first != '\ufeff' || r.begun {
		decoded.UnreadRune()
	}
	r.decoded = decoded
	return r.decoded.Read(buffer)
}

// plainLines gives a text \n for line ends, and drops byte-order marks and DOS's end of file.
var plainLines = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\x1a", "")

// ReadAll returns all of r as UTF-8, with \n for line ends and without byte-order
// marks. A text of more than limit bytes gives [fault.ErrLimit].
func ReadAll(r io.Reader, limit int64) (string, error) {
	if r == nil {
		return "", fault.Nil("reader")
	}
	// Chunks take no more memory than they hold, as a growing buffer would.
	var chunks []string
	decoded, buffer := NewReader(r), make([]byte, 1<<16)
	for size := int64(0); ; {
		n, err := decoded.Read(buffer)
		chunks, size = append(chunks, string(buffer[:n])), size+int64(n)
		switch {
		case size > limit:
			return "", fault.Limitf("it is longer than %s", fault.Bytes(limit))
		case err == io.EOF:
			return withPlainLines(strings.Join(chunks, "")), nil
		case err != nil:
			return "", err
		}
	}
}

func withPlainLines(text string) string {
	if !strings.Contains(text, "\r") && !strings.Contains(text, "\ufeff") && !strings.Contains(text, "\x1a") { // saves a copy
		return text
	}
	return plainLines.Replace(text)
}
