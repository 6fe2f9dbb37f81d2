package certificate

import (
	"context"
	"math"
	"slices"

	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/proof/period"
)

// Windows let a check use many cores, and each costs about three bytes a value. These
// numbers strike the balance, by BenchmarkVerify in package checker.
const (
	shortStretch = 1 << 20 // a checker passes that many heaps in a fraction of a second
	usualValues  = 80_000  // in all evenly spaced windows together: some 200 kB
	mostValues   = 4 << 20 // in all windows together, well within the format's 64 MiB
	maxStretch   = 1 << 36 // the format's limit
)

// cutWindows returns the windows of a proof: each has length values, of heaps past lastRare.
func cutWindows(ctx context.Context, p Proof, lastRare, length int64) ([]Window, error) {
	start := max(p.Preperiod, 1)
	if !fits(start+p.Period, length) {
		return nil, fault.Limitf("a certificate of %d heaps, with windows of %d values, would be too long a file", start+p.Period, length)
	}
	var windows []Window
	for _, first := range windowPlaces(start, p.Period, length) {
		if first <= lastRare {
			continue
		}
		w := Window{first, make([]uint32, length)}
		if err := p.Read(ctx, w.Values, first); err != nil {
			return nil, err
		}
		windows = append(windows, w)
	}
	return windows, nil
}

// fits reports whether windows of a length can be close enough for the format.
func fits(heaps, length int64) bool { return heaps/stretches(heaps, length) < maxStretch/2 }

// stretches returns into how many even stretches to cut that many heaps. Their number
// and their length grow together, and more slowly once the file is of the usual size.
func stretches(heaps, length int64) int64 {
	root := int64(math.Sqrt(float64(heaps / shortStretch)))
	wanted := max(min(root, usualValues/length), root/16, heaps/(maxStretch/4))
	return max(min(wanted, mostValues/2/length), 1)
}

// windowPlaces returns where windows begin, in increasing order: at even distances,
// and just before the heaps that a checker compares, so that every shard finds the
// period and the preperiod to be the least without a long run.
func windowPlaces(start, lap, length int64) []int64 {
	end := start + lap
	count := stretches(end, length)
	places := []int64{0}
	for i := int64(1); i < count; i++ {
		places = append(places, end/count*i)
	}
	compared := []int64{start - 1, end - 1}
	for _, prime := range slices.Compact(period.PrimeFactors(lap)) {
		compared = append(compared, start-1+lap/prime)
	}
	slices.Sort(compared)
	for _, heap := range compared {
		i, present := slices.BinarySearch(places, heap)
		if !present && heap-places[i-1] > max(shortStretch, 256*length) && int64(len(places))*length <= mostValues {
			places = slices.Insert(places, i, heap)
		}
	}
	return places[1:]
}
