package sparse

import "github.com/kayles-go/kayles/internal/heap/table"

// A chunk is the guessed values of the heaps that follow a table.
type chunk struct {
	confirmed *table.Table
	guessed   []uint16
	buffer    []uint16 // guessed, with wordBits places on either side
}

// resize makes the chunk so many heaps of any value.
func (c *chunk) resize(count int) {
	if need := count + 2*wordBits; need > len(c.buffer) {
		c.buffer = make([]uint16, min(4*need, longestChunk+2*wordBits))
	}
	c.guessed = c.buffer[wordBits:][:count]
}

// padded returns the chunk's values, filled up to whole words of heaps, and the first
// of those heaps. They include the heap before the chunk; those after it are 0.
func (c *chunk) padded() (values []uint16, first int64) {
	first = (c.first() - 1) &^ (wordBits - 1)
	before, after := int(c.first()-first), int(-c.end()&(wordBits-1))
	values = c.buffer[wordBits-before : wordBits+len(c.guessed)+after]
	table.Read(c.confirmed, values[:before], first)
	clear(values[before+len(c.guessed):])
	return values, first
}

func (c *chunk) first() int64 { return c.confirmed.Len() }

func (c *chunk) end() int64 { return c.first() + int64(len(c.guessed)) }

func (c *chunk) at(heap int64) uint16 {
	if heap < c.first() {
		return uint16(c.confirmed.At(heap))
	}
	return c.guessed[heap-c.first()]
}

// view returns the values of len(buffer) heaps from one on, which it may put in the
// buffer, or nil if the table has dropped some.
func (c *chunk) view(buffer []uint16, heap int64) []uint16 {
	old := min(max(c.first()-heap, 0), int64(len(buffer)))
	switch {
	case old == 0:
		return c.guessed[heap-c.first():][:len(buffer)]
	case !c.confirmed.Holds(heap, heap+old):
		return nil
	case old == int64(len(buffer)):
		return c.confirmed.View(buffer, heap)
	}
	table.Read(c.confirmed, buffer[:old], heap)
	copy(buffer[old:], c.guessed)
	return buffer
}

// bytes returns the values of count heaps from one on, if the table holds them as one
// run of bytes, and otherwise nil.
func (c *chunk) bytes(heap int64, count int) []byte {
	if end := heap + int64(count); end > c.first() || !c.confirmed.Holds(heap, end) {
		return nil
	}
	return c.confirmed.ViewBytes(heap, count)
}
