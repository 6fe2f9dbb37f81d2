package graphfile

import (
	"errors"
	"fmt"
	"math/bits"
	"strings"

	"github.com/kayles-go/kayles/internal/base/fault"
)

// code returns a line of a stream without the blanks and empty cells around it.
func (l line) code() string { return strings.TrimRight(strings.TrimSpace(l.text), ",; \t") }

func (l line) holdsCode() bool {
	return !l.isComment() && l.code() != graph6Header && l.code() != sparse6Header
}

// startsStream reports whether a text's first line is graph6 or sparse6, and can be
// nothing else. Some codes have only a picture's symbols, but a picture sticks to one for its pins.
func (d *document) startsStream(l line) (bool, error) {
	code := l.code()
	if strings.HasPrefix(code, ">>") {
		return true, nil
	}
	if isPictureRow(code) && pinSymbolsIn(code) < 2 {
		return false, nil
	}
	held := d.held
	_, err := d.decodeLine(l)
	d.held = held
	if errors.Is(err, fault.ErrInvalid) {
		return false, nil
	}
	return true, err
}

// decodeLine is [Decode] within the memory budget.
func (d *document) decodeLine(l line) (Record, error) {
	code := l.code()
	record, err := decode(code, d.holdGraph)
	if err != nil {
		return Record{}, l.wrap(fmt.Errorf("%s: %w", fault.Quote(code), err))
	}
	record.Format = Graph6
	return record, nil
}

// isEmptyStream reports whether the text is what nauty's tools write if they find no graph.
func (d *document) isEmptyStream() bool {
	for l := range d.allLines() {
		if !l.isBlank() && !strings.HasPrefix(l.text, ">A ") && !strings.HasPrefix(l.text, ">Z ") {
			return false
		}
	}
	return true
}

// resemblesGraph6 holds for the few codes that are not streamed as they may be pictures.
func resemblesGraph6(d *document) bool {
	first := d.firstLine().code()
	if first == "" || !isPictureRow(first) {
		return false
	}
	_, err := Decode(start(first))
	return err == nil
}

func readGraph6(d *document) (reading, error) {
	var found reading
	for l := range d.lines() {
		record, err := d.decodeLine(l)
		if err != nil {
			return reading{}, err
		}
		found.records = append(found.records, record)
	}
	return found, nil
}

// setBits counts the ones among the bits that a code's characters carry.
func setBits(code string) (count int64) {
	for i := range len(code) {
		count += int64(bits.OnesCount8(code[i] - zeroSextet))
	}
	return count
}
