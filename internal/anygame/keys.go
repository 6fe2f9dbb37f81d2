package anygame

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"reflect"
	"unsafe"
)

// A hasher hashes keys. Those that are equal exactly when their bytes are, as most
// positions are, it hashes several times as fast as a map does: see BenchmarkWythoff.
type hasher[K comparable] struct {
	plain bool
	seed  maphash.Seed
	salt  uint64
}

func newHasher[K comparable]() hasher[K] {
	return hasher[K]{plain: isPlain(reflect.TypeFor[K]()), seed: maphash.MakeSeed(), salt: rand.Uint64()}
}

func (h *hasher[K]) of(key *K) uint32 {
	if !h.plain {
		return uint32(maphash.Comparable(h.seed, *key))
	}
	// The size is a constant wherever this is compiled, so most of the tests vanish.
	bytes, sum := unsafe.Slice((*byte)(unsafe.Pointer(key)), unsafe.Sizeof(*key)), h.salt
	switch size := len(bytes); {
	case size >= 8:
		for at := 0; at+8 < size; at += 8 {
			sum = mix(sum ^ binary.LittleEndian.Uint64(bytes[at:]))
		}
		sum ^= binary.LittleEndian.Uint64(bytes[size-8:])
	case size >= 4:
		sum ^= uint64(binary.LittleEndian.Uint32(bytes))<<32 | uint64(binary.LittleEndian.Uint32(bytes[size-4:]))
	default:
		for at, b := range bytes {
			sum ^= uint64(b) << (8 * at)
		}
	}
	return uint32(mix(sum) * odd >> 32)
}

// odd is 2^64 divided by the golden ratio, whose multiples spread evenly.
const odd = 0x9e3779b97f4a7c15

func mix(word uint64) uint64 {
	high, low := bits.Mul64(word, odd)
	return high ^ low
}

// isPlain reports whether a type is made of integers and booleans, with no padding
// or blank field, which == would skip.
func isPlain(t reflect.Type) bool {
	switch kind := t.Kind(); kind {
	case reflect.Array:
		return isPlain(t.Elem())
	case reflect.Struct:
		var size uintptr
		for field := range t.Fields() {
			if field.Name == "_" || !isPlain(field.Type) {
				return false
			}
			size += field.Type.Size()
		}
		return size == t.Size()
	default:
		return reflect.Bool <= kind && kind <= reflect.Uintptr
	}
}

// holdsText reports whether a value of a comparable type may hold strings.
func holdsText(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.String, reflect.Interface:
		return true
	case reflect.Array:
		return holdsText(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if holdsText(field.Type) {
				return true
			}
		}
	}
	return false
}

// bytesBeside returns the memory that a key's strings and interfaces take outside it.
func bytesBeside(key reflect.Value) (bytes int64) {
	const allocationUnit = 16
	switch key.Kind() {
	case reflect.String:
		return int64(key.Len()+allocationUnit-1) &^ (allocationUnit - 1)
	case reflect.Interface:
		if !key.IsNil() {
			return int64(key.Elem().Type().Size()) + bytesBeside(key.Elem())
		}
	case reflect.Array:
		for i := range key.Len() {
			bytes += bytesBeside(key.Index(i))
		}
	case reflect.Struct:
		for i := range key.NumField() {
			bytes += bytesBeside(key.Field(i))
		}
	}
	return bytes
}
