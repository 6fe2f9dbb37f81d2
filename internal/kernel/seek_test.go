package kernel

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

// randomPairs returns count pairs of numbers below a bound, and the XOR of each.
func randomPairs(random *rand.Rand, count, bound int) (*Pairs, []uint16) {
	keys := func(size int) *Keys { return &Keys{make([]byte, size), make([]byte, size)} }
	shift := random.IntN(70)
	p, xors := &Pairs{keys(count), keys(count + shift), shift, bound}, make([]uint16, count)
	for i := range xors {
		a, b := uint16(random.IntN(bound)), uint16(random.IntN(bound))
		p.A.Set(i, a)
		p.B.Set(i+shift, b)
		xors[i] = a ^ b
	}
	return p, xors
}

func TestSeek(t *testing.T) {
	check(t, func(t *rapid.T, set instructionSet, random *rand.Rand) {
		first := 1 + random.IntN(70)
		end := first + PairStep*random.IntN(8)
		p, xors := randomPairs(random, end+1, 1<<(8+random.IntN(8)))

		// The pairs on either side of the range are sentinels: they are sought as well.
		// Numbers that differ from a pair's in one bit try the precision of the list.
		var list Watchlist
		numbers, highest := []uint16{xors[first-1], xors[end]}, uint16(1)<<(11+4*random.IntN(2))-1
		for range random.IntN(WatchSlots - 1) {
			numbers = append(numbers, xors[random.IntN(len(xors))]^uint16(random.IntN(2))<<random.IntN(15))
		}
		slots := map[uint16]byte{}
		for slot, number := range numbers {
			list.Toggle(slot, uint16(slot*4099))
			list.Toggle(slot, uint16(slot*4099))
			list.Toggle(slot, number&highest)
			slots[number&highest] |= 1 << slot
		}
		idle := byte(random.Uint32() & random.Uint32())
		list.Active &^= idle
		for number := range slots {
			slots[number] &^= idle
		}

		want := first
		for want < end && slots[xors[want]] == 0 {
			want++
		}
		if got := seek(set, &list, p, first, end); got != want {
			t.Fatalf("found pair %d, want %d", got, want)
		}
		for i, xor := range xors {
			if p.At(i) != xor || list.Slots(xor) != slots[xor] {
				t.Fatalf("pair %d is %d in slots %b, want %d in %b", i, p.At(i), list.Slots(xor), xor, slots[xor])
			}
		}
	})
}

func BenchmarkSeek(b *testing.B) {
	const count = 4096
	p, _ := randomPairs(rand.New(rand.NewPCG(1, 2)), count, PageSize)
	var list Watchlist
	list.Toggle(0, PageSize)
	for b.Loop() {
		Seek(&list, p, 0, count)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/count, "ns/pair")
}
