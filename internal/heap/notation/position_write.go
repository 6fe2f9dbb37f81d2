package notation

import (
	"io"
	"strconv"
	"strings"

	"github.com/kayles-go/kayles/internal/heap/play"
)

// FormatPosition returns what WritePosition writes.
func FormatPosition(p play.Position) string {
	var text strings.Builder
	text.Grow(int(p.Width()))
	WritePosition(&text, p)
	return text.String()
}

// WritePosition writes a position so that ParsePosition reads it back: heaps, then
// pins, then rings. A long row goes out in pieces.
func WritePosition(to io.Writer, p play.Position) (written int64, err error) {
	w := termWriter{to: to}
	for _, part := range p.Parts() {
		if !part.Ring && part.Pin == 0 {
			w.term(strconv.FormatInt(part.Size, 10))
		}
	}
	if p.Width() > 0 {
		w.row(p)
	}
	for _, part := range p.Parts() {
		if part.Ring {
			w.term("ring:" + strconv.FormatInt(part.Size, 10))
		}
	}
	if w.written == 0 {
		w.write("0")
	}
	return w.written, w.err
}

// A termWriter writes the terms of a sum, until a write fails.
type termWriter struct {
	to      io.Writer
	written int64
	err     error
}

func (w *termWriter) write(text string) {
	if w.err == nil && text != "" {
		var n int
		n, w.err = io.WriteString(w.to, text)
		w.written += int64(n)
	}
}

func (w *termWriter) term(text string) {
	if w.written > 0 {
		w.write("+")
	}
	w.write(text)
}

func (w *termWriter) row(p play.Position) {
	w.term("")
	next := int64(1)
	for _, part := range p.Parts() {
		if part.Pin == 0 {
			continue
		}
		if part.Pin == next && next > 1 {
			w.write("+")
		}
		w.repeat(".", part.Pin-next)
		w.repeat("o", part.Size)
		next = part.Pin + part.Size
	}
	gap := "."
	if next == 1 {
		gap = "_" // a row of dots alone is refused
	}
	w.repeat(gap, p.Width()+1-next)
}

func (w *termWriter) repeat(mark string, count int64) {
	const longestPiece = 4096
	piece := strings.Repeat(mark, int(min(count, longestPiece)))
	for ; count > 0; count -= longestPiece {
		w.write(piece[:min(count, longestPiece)])
	}
}
