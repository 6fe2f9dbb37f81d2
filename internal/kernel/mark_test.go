package kernel

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

func TestMark(t *testing.T) {
	// The bytes on either side of the marks are sentinels, as is a probe past the last.
	type guarded struct {
		before [64]byte
		marks  Marks
		after  [64]byte
	}
	got, want := new(guarded), new(guarded)
	check(t, func(t *rapid.T, set instructionSet, random *rand.Rand) {
		*want = guarded{before: [64]byte{63: 1}, after: [64]byte{1}}
		*got = *want
		numbers := sparseBits[uint16](random, 200, random.IntN(3))
		at, count := len(numbers)-MarkRows, random.IntN(24)
		var probes []Probe
		for i := range count + 1 {
			distance, number := random.IntN(at+1), uint16(random.Uint32())
			probes = append(probes, NewProbe(distance, number))
			for row := 0; row < MarkRows && i < count; row++ {
				want.marks[row][numbers[at+row-distance]^number] = 0xff
			}
		}
		mark(set, &got.marks, numbers, at, probes[:count])
		if *got != *want {
			t.Fatalf("wrong marks for the probes %v", probes[:count])
		}
	})
}

func BenchmarkMark(b *testing.B) {
	const count, spacing = 4096, 16
	random, marks := rand.New(rand.NewPCG(1, 2)), new(Marks)
	numbers, probes := make([]uint16, count*spacing+MarkRows), make([]Probe, count)
	for i := range numbers {
		numbers[i] = uint16(random.IntN(PageSize))
	}
	for i := range probes {
		probes[i] = NewProbe(i*spacing, numbers[i*spacing])
	}
	for b.Loop() {
		Mark(marks, numbers, count*spacing, probes)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/(count*MarkRows), "ns/mark")
}
