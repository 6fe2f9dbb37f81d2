package checkpoint

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/engine/sparse"
	"github.com/kayles-go/kayles/internal/heap/sparsity"
	"github.com/kayles-go/kayles/internal/heap/table"
	"github.com/kayles-go/kayles/internal/heap/tally"
)

// Contents is what was read from a file.
type Contents struct {
	Head  table.Table  // the values from heap 0 on
	Tally *tally.Tally // nil if there is none

	mask      sparsity.Mask
	tail      table.Table // the values from heap tailFirst on
	tailFirst int64
}

// Streamed returns the state from which the tally carries on soonest: with a gap, if
// the run had got past the head. The Contents must not be used again.
func (c *Contents) Streamed() State {
	state := State{Values: &c.Head, Tally: c.Tally}
	if c.Tally == nil || c.tail.Len() == 0 || c.Head.Len() >= c.tailFirst {
		return state
	}
	c.Head.Join(&c.tail, c.tailFirst, uint32(c.Tally.Max))
	state.Mask = c.mask
	return state
}

func damaged(cause string) error {
	return fault.Invalidf("it is damaged: %s; move it away to start afresh", cause)
}

// readHeader checks a header, and returns where the records end.
func readHeader(file io.Reader) (int64, error) {
	header := make([]byte, headerSize)
	n, err := io.ReadFull(file, header)
	switch {
	case errors.Is(err, io.EOF):
		return 0, fault.Invalidf("it is empty; remove it, or name a file that does not exist")
	case err != nil && !errors.Is(err, io.ErrUnexpectedEOF):
		return 0, err
	case !bytes.HasPrefix(header, []byte(magic[:min(n, len("kayles checkpoint"))])):
		return 0, fault.Invalidf("it is not a kayles checkpoint; name another file")
	case n < headerSize:
		return 0, damaged("it is cut short")
	case !bytes.HasPrefix(header, []byte(magic)):
		return 0, damaged("it was copied as text")
	}
	if found := order.Uint32(header[len(magic):]); found > version {
		return 0, fault.Invalidf("it has format version %d, and this release reads up to version %d; use a newer release", found, version)
	}
	end := mark{length: int64(order.Uint64(header[len(magic)+4:]))}
	if !bytes.Equal(header, end.header()) || end.length <= int64(headerSize) {
		return 0, damaged("its header fails its checksum")
	}
	return end.length, nil
}

// load reads a file that must be about the given rule, and returns where it ends.
func load(ctx context.Context, file io.Reader, rule string, memory int64) (*Contents, mark, error) {
	length, err := readHeader(file)
	if err != nil {
		return nil, mark{}, err
	}
	r := reader{file: bufio.NewReader(file), mark: mark{length: int64(headerSize)}, end: length}
	kind, payload, err := r.next()
	switch {
	case err != nil:
		return nil, mark{}, err
	case kind != ruleRecord:
		return nil, mark{}, damaged("it names no rule")
	case string(payload) != rule:
		return nil, mark{}, fault.Invalidf("it belongs to rule %s, not %s; name another file", fault.Quote(string(payload)), fault.Quote(rule))
	}
	c := new(Contents)
	for r.length < r.end {
		if kind, payload, err = r.next(); err != nil {
			return nil, mark{}, err
		}
		if !c.take(kind, payload) {
			return nil, mark{}, damaged("a record makes no sense")
		}
		if c.Head.Bytes()+c.tail.Bytes() > memory {
			return nil, mark{}, fault.Limitf("its values do not fit in %s of memory", fault.Bytes(memory))
		}
		if err := budget.Stopped(ctx); err != nil {
			return nil, mark{}, err
		}
	}
	if !c.consistent() {
		return nil, mark{}, damaged("its records do not fit together")
	}
	return c, r.mark, nil
}

// A reader reads records up to an end.
type reader struct {
	file *bufio.Reader
	mark
	end    int64
	buffer []byte
}

func (r *reader) next() (kind byte, payload []byte, err error) {
	const frameSize, checksumSize = 5, 4
	frame, err := r.file.Peek(frameSize)
	if err == nil {
		size := frameSize + int64(order.Uint32(frame[1:])) + checksumSize
		if size > min(r.end-r.length, largestRecord) {
			return 0, nil, damaged("a record is too long")
		}
		r.buffer = slices.Grow(r.buffer[:0], int(size))[:size]
		_, err = io.ReadFull(r.file, r.buffer)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = damaged("it is cut short")
	}
	if err != nil {
		return 0, nil, err
	}
	record := r.buffer[:len(r.buffer)-checksumSize]
	r.mark = mark{r.length + int64(len(r.buffer)), crc32.Update(r.checksum, crcTable(), record)}
	if r.checksum != order.Uint32(r.buffer[len(record):]) {
		return 0, nil, damaged("a record fails its checksum")
	}
	return record[0], record[frameSize:], nil
}

// take adds a record to the contents, and reports whether it makes sense.
func (c *Contents) take(kind byte, payload []byte) bool {
	switch kind {
	case tallyRecord:
		var head tallyHead
		n, err := binary.Decode(payload, order, &head)
		if err != nil {
			return false
		}
		cells := make([]tally.Cell, 2*(min(head.Max, tally.MaxCounted)+1))
		c.Tally = &tally.Tally{Heaps: head.Heaps, Digest: head.Digest, Max: head.Max, MaxAt: head.MaxAt, Cells: cells}
		return decodesTo(payload[n:], cells) && head.Heaps > 0
	case maskRecord:
		return decodesTo(payload, &c.mask)
	case tailRecord, valuesRecord:
		if len(payload) < 8 {
			return false
		}
		first := int64(order.Uint64(payload))
		if kind == valuesRecord {
			return first == c.Head.Len() && c.Head.Decode(payload[8:])
		}
		if c.tail.Len() == 0 {
			c.tailFirst = first
		}
		return first == c.tailFirst+c.tail.Len() && c.tail.Decode(payload[8:])
	}
	return false
}

func decodesTo(payload []byte, data any) bool {
	n, err := binary.Decode(payload, order, data)
	return err == nil && n == len(payload)
}

// consistent reports whether a tail, if there is one, has all that it takes to go on.
func (c *Contents) consistent() bool {
	return c.tail.Len() == 0 || c.Tally != nil && c.mask.Bits != 0 && c.tailFirst%table.PageSize == 0 &&
		min(c.Head.Len(), c.tail.Len()) >= table.PageSize &&
		c.Tally.LastRare(c.mask) < c.Head.Len()&^(table.PageSize-1) &&
		c.tailFirst <= c.Tally.Heaps && c.Tally.Heaps <= c.tailFirst+c.tail.Len() &&
		max(c.Tally.Max, uint64(c.tail.Max())) <= sparse.MaxValue
}
