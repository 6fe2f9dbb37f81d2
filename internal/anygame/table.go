package anygame

import (
	"unsafe"
)

// facts are what is known of a position: its result, or else some values that it lacks.
type facts uint32

const (
	solved  facts = 1 << 31 // the other bits are the result
	present facts = 1 << 30 // keeps the facts of an unsolved position from being 0
	onLine  facts = 1 << 29 // the search is among the position's options

	// MaxResult is the largest value, or other result, of a position.
	MaxResult = uint32(solved - 1)
)

func (f facts) isSolved() bool { return f&solved != 0 }
func (f facts) result() uint32 { return uint32(f &^ solved) }

// lacking returns the fact that a position does not have a value below askedBelow.
func lacking(value uint32) facts { return 1 << value }

// A table holds facts by key, in one array with linear probing. Unlike a map's, its
// size in bytes is known, and a look-up mostly reads one cache line.
type table[K comparable] struct {
	slots []slot[K] // a power of 2 of them, at most half in use
	used  int
	hash  hasher[K]
}

type slot[K comparable] struct {
	key   K
	tag   uint32 // the key's hash
	facts facts  // 0 in an empty slot
}

const (
	firstSlots = 64
	mostSlots  = 1 << 30
)

func newTable[K comparable]() table[K] {
	return table[K]{slots: make([]slot[K], firstSlots), hash: newHasher[K]()}
}

// find returns the slot of a key, or else the empty slot where it belongs.
func (t *table[K]) find(key *K) (s *slot[K], tag uint32) {
	tag = t.hash.of(key)
	mask := uint32(len(t.slots) - 1)
	for at := tag & mask; ; at = (at + 1) & mask {
		s = &t.slots[at]
		if s.facts == 0 || s.tag == tag && s.key == *key {
			return s, tag
		}
	}
}

// batchSize is how many keys are looked up together. See BenchmarkChomp.
const batchSize = 16

// lookUp returns the facts of the first keys, up to batchSize of them, in a buffer. It
// reads their slots in a loop without branches, so that the cache misses overlap.
func (t *table[K]) lookUp(keys []K, buffer *[batchSize]facts) []facts {
	keys = keys[:min(len(keys), batchSize)]
	slots, mask := t.slots, uint32(len(t.slots)-1)
	var tags [batchSize]uint32
	for i := range keys {
		tags[i] = t.hash.of(&keys[i])
	}
	for i := range keys {
		buffer[i] = slots[tags[i]&mask].facts
	}
	for i := range keys {
		for at := tags[i] & mask; buffer[i] != 0 && (slots[at].tag != tags[i] || slots[at].key != keys[i]); {
			at = (at + 1) & mask
			buffer[i] = slots[at].facts
		}
	}
	return buffer[:len(keys)]
}

func (t *table[K]) isFull() bool { return 2*t.used >= len(t.slots) }

func (t *table[K]) bytes() int64 { return bytesOf(t.slots) }

// grow doubles the table.
func (t *table[K]) grow() {
	slots := make([]slot[K], 2*len(t.slots))
	mask := uint32(len(slots) - 1)
	for i := range t.slots {
		if s := &t.slots[i]; s.facts != 0 {
			at := s.tag & mask
			for slots[at].facts != 0 {
				at = (at + 1) & mask
			}
			slots[at] = *s
		}
	}
	t.slots = slots
}

func sizeOf[T any]() int64 {
	var element T
	return int64(unsafe.Sizeof(element))
}

func bytesOf[T any](s []T) int64 { return int64(cap(s)) * sizeOf[T]() }
