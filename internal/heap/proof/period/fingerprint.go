package period

import (
	"context"
	"hash/crc32"
	"iter"
	"math"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/heap/table"
)

// fingerprints suggest where the end of a table may occur earlier, by baby steps
// and giant steps. They hash the low byte of each heap with CRC-32, which the processor does
// at the speed of memory, and which gives the hash of any stretch from those of
// two prefixes. Each heap is hashed once; a search then takes about sqrt(length)
// steps, and that is the memory too.
type fingerprints struct {
	stride   int64    // a power of two, at most sqrt(length)/2 unless it is 1
	prefixes []uint32 // prefixes[i] is the hash of the first i*stride heaps
	climbs   bool     // whether a heap's byte is its rise from the heap before

	narrow []uint8
	middle []uint16
	wide   []uint32
}

// update hashes the heaps that the table has gained.
func (f *fingerprints) update(ctx context.Context, values *table.Table, climbs bool) error {
	if f.stride == 0 || f.hashed() > values.Len() {
		*f = fingerprints{stride: 1, prefixes: []uint32{0}, climbs: climbs}
	}
	for 16*f.stride*f.stride <= values.Len() {
		kept := (len(f.prefixes) + 1) / 2
		for i := range kept {
			f.prefixes[i] = f.prefixes[2*i]
		}
		f.prefixes, f.stride = f.prefixes[:kept], 2*f.stride
	}
	for f.hashed()+f.stride <= values.Len() && budget.Stopped(ctx) == nil {
		next := crc32.Update(f.prefixes[len(f.prefixes)-1], crc32.IEEETable, f.bytes(values, f.hashed(), f.stride))
		f.prefixes = append(f.prefixes, next)
	}
	return budget.Stopped(ctx)
}

func (f *fingerprints) hashed() int64 { return int64(len(f.prefixes)-1) * f.stride }

// bytes returns what is hashed for size heaps from first on.
func (f *fingerprints) bytes(values *table.Table, first, size int64) []uint8 {
	var data []uint8
	switch largest := values.Max(); {
	case largest <= math.MaxUint8:
		data = read(&f.narrow, values, first, size)
	case largest <= math.MaxUint16:
		data = lowBytes(&f.narrow, read(&f.middle, values, first, size))
	default:
		data = lowBytes(&f.narrow, read(&f.wide, values, first, size))
	}
	if f.climbs {
		before := uint8(values.At(max(first-1, 0)))
		for i, value := range data {
			data[i], before = value-before, value
		}
	}
	return data
}

func lowBytes[V uint16 | uint32](buffer *[]uint8, values []V) []uint8 {
	data := resize(buffer, int64(len(values)))[:len(values)]
	for i, value := range values {
		data[i] = uint8(value)
	}
	return data
}

// prefixesBefore returns the hashes of the first end, end-1, ... heaps: a stride of them.
func (f *fingerprints) prefixesBefore(values *table.Table, end int64) []uint32 {
	hashes := make([]uint32, f.stride)
	block := (end - f.stride + 1) / f.stride
	hash, at := f.prefixes[block], block*f.stride
	data := f.bytes(values, at, end-at)
	for i := 0; ; i++ {
		if back := int64(len(data) - i); back < f.stride {
			hashes[back] = hash
		}
		if i == len(data) {
			return hashes
		}
		hash = crc32.Update(hash, crc32.IEEETable, data[i:i+1])
	}
}

// shifts yields, in increasing order, every shift above 0 at which the last window
// heaps occur again, and a few more. The window must be two strides or longer.
//
// Whatever the shift, one of the last stride stretches of the window lands on a
// multiple of the stride. Those are the baby steps, and the multiples the giant ones.
func (f *fingerprints) shifts(values *table.Table, window int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		length, blocks := values.Len(), (window-f.stride)/f.stride
		size := blocks * f.stride
		ahead := advance(size)
		ends, starts := f.prefixesBefore(values, length), f.prefixesBefore(values, length-size)
		// The baby steps with one hash are chained, from the earliest stretch on.
		heads, chain := make(map[uint32]int32, f.stride), make([]int32, f.stride)
		for back := range ends {
			hash := ends[back] ^ multiply(starts[back], ahead)
			chain[back], heads[hash] = heads[hash], int32(back)+1
		}
		for end := int64(len(f.prefixes) - 1); end >= blocks; end-- {
			hash := f.prefixes[end] ^ multiply(f.prefixes[end-blocks], ahead)
			for link := heads[hash]; link != 0; link = chain[link-1] {
				if shift := length - int64(link-1) - end*f.stride; shift > 0 && !yield(shift) {
					return
				}
			}
		}
	}
}

// advance returns the polynomial that carries a hash over size more bytes.
func advance(size int64) uint32 {
	const one, oneByte = 1 << 31, 1 << 23 // x^0 and x^8; a CRC's bits run backwards
	product := uint32(one)
	for power := uint32(oneByte); size > 0; size, power = size/2, multiply(power, power) {
		if size%2 == 1 {
			product = multiply(product, power)
		}
	}
	return product
}

// multiply returns the product of two polynomials modulo that of the CRC.
func multiply(a, b uint32) (product uint32) {
	for ; a != 0; a <<= 1 {
		product ^= b & -(a >> 31)
		b = b>>1 ^ crc32.IEEE&-(b&1)
	}
	return product
}
