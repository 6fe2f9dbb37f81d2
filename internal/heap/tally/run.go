package tally

import "math/bits"

// AddRun takes in the next count heaps, which all have one value. Its time follows the
// value and the logarithm of the count, and is never much more than that of Add.
func AddRun(t *Tally, value uint64, count int64) {
	const oneByOne = 2 // so that the largest value, and both of its cells, are seen to
	values := [oneByOne]uint64{value, value}
	Add(t, values[:min(count, oneByOne)])
	if count <= oneByOne {
		return
	}
	count -= oneByOne
	t.Heaps, t.Digest = t.Heaps+count, digestOfRun(t.Digest, value, uint64(count))
	for back := int64(1); back <= 2 && value <= MaxCounted; back++ {
		heap := t.Heaps - back
		cell := &t.Cells[2*value+uint64(heap&1)]
		cell.Count, cell.Last = cell.Count+(count+2-back)/2, heap
	}
}

// digestOfRun returns the digest after count more heaps of one value.
//
// If the value has k bits, the XOR adds an amount that depends on the digest's lowest k
// bits alone. Those come back after a lap of 2^k heaps, as a step permutes them and no
// bit depends on a higher one. So every lap is the same map h -> h*times + plus.
func digestOfRun(digest, value, count uint64) uint64 {
	const prime = 0x100000001b3
	lap := uint64(1) << min(bits.Len64(value), 62)
	for range count % lap {
		digest = (digest ^ value) * prime
	}
	if count < lap {
		return digest
	}
	after, times := digest, uint64(1)
	for range lap {
		after, times = (after^value)*prime, times*prime
	}
	plus := after - digest*times
	for laps := count / lap; laps > 0; laps /= 2 {
		if laps%2 == 1 {
			digest = digest*times + plus
		}
		times, plus = times*times, plus*times+plus
	}
	return digest
}
