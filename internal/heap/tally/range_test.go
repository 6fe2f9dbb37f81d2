package tally

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/kayles-go/kayles/internal/heap/table"
)

// skewed returns values up to largest, of which the high ones are scarce.
func skewed(seed uint64, count int, largest uint64) []uint64 {
	random, values := rand.New(rand.NewPCG(seed, 0)), make([]uint64, count)
	for i := range values {
		values[i] = min(uint64(random.ExpFloat64()*float64(largest)/10), largest)
	}
	return values
}

func TestAddRangeEqualsAdd(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const length = 2*pieceSize + 100
		values := skewed(rapid.Uint64().Draw(t, "seed"), length, rapid.SampledFrom([]uint64{0, 1, 27, 100, 255, 256}).Draw(t, "largest"))
		var stored table.Table
		table.Append(&stored, values...)
		got, want := New(), New()
		for range 4 {
			first := rapid.Int64Range(0, length).Draw(t, "first")
			end := length - rapid.Int64Range(0, length-first).Draw(t, "left")
			AddRange(got, &stored, first, end)
			Add(want, values[first:end])
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("heaps %d up to %d: got %v, want %v", first, end, got, want)
			}
		}
	})
}

func BenchmarkAddRange(b *testing.B) {
	for _, largest := range []uint64{27, 255, 300} {
		b.Run(fmt.Sprint(largest), func(b *testing.B) {
			var stored table.Table
			table.Append(&stored, skewed(1, 1<<21, largest)...)
			b.SetBytes(stored.Len())
			for b.Loop() {
				AddRange(New(), &stored, 0, stored.Len())
			}
		})
	}
}
