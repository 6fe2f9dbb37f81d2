package graphsearch

import "sync/atomic"

// facts are what is known of an entry. Facts are only ever added, so goroutines
// record them with an atomic OR.
//
// For a piece, the low bits are the values it is known not to have, and above
// them stands its value plus one. For a misère sum the "value" is an outcome.
type facts uint64

const (
	excludable       = 48 // values from here up cannot be ruled out one by one
	valueBits        = 12 // a value is at most the number of vertices
	busy       facts = 1 << 63
)

func exactly(value int) facts {
	return facts(value+1)<<excludable | (1<<excludable-1)&^not(value)
}

func not(value int) facts { return 1 << value & (1<<excludable - 1) }

func (f facts) value() (value int, known bool) {
	value = int(f>>excludable)%(1<<valueBits) - 1
	return value, value >= 0
}

func (f facts) excludes(value int) bool { return f&not(value) != 0 }

// anyValue in place of a value asks what the value is.
const anyValue = 1 << valueBits

// answer reports whether f tells if the value is the one asked about.
func (f facts) answer(asked int) bool {
	_, known := f.value()
	return known || f.excludes(asked)
}

func (t *table) facts(e entry) facts    { return facts(atomic.LoadUint64(t.word(e))) }
func (t *table) learn(e entry, f facts) { atomic.OrUint64(t.word(e), uint64(f)) }
func (t *table) release(e entry)        { atomic.AndUint64(t.word(e), ^uint64(busy)) }
