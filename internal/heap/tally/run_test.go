package tally

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestAddRunIsAddHeapByHeap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		got, want := New(), New()
		for range 5 {
			value := rapid.OneOf(rapid.Uint64Range(0, 300), rapid.Just(uint64(1<<63))).Draw(t, "value")
			count := rapid.IntRange(1, 3000).Draw(t, "count")
			AddRun(got, value, int64(count))
			Add(want, slices.Repeat([]uint64{value}, count))
		}
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("got the digest %x, want %x, or the cells differ", got.Digest, want.Digest)
		}
	})
}
