package period

import (
	"bytes"
	"context"
	"slices"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/heap/table"
)

// A scanner looks for the earlier places at which the end of a table occurs.
// It gives up, finding nothing, once ctx is done.
type scanner struct {
	ctx    context.Context
	values *table.Table
	prints *fingerprints
	climbs bool // whether the earlier values may all be lower by a saltus

	narrow [2][]uint8
	wide   [2][]uint32
}

// nextRepeat returns the pattern with the least period above after that holds for
// the last window heaps, or the zero Pattern.
func (s *scanner) nextRepeat(window, after int64) Pattern {
	length := s.values.Len()
	if window+after >= length || s.prints.update(s.ctx, s.values, s.climbs) != nil {
		return Pattern{}
	}
	// A stretch with a short period suggests many shifts that fail for one reason,
	// so each is first tried on the heap that told against the one before.
	witness := length - 1
	for shift := range s.prints.shifts(s.values, window) {
		if shift > length-window || budget.Stopped(s.ctx) != nil {
			break
		}
		saltus := s.rise(length-1, shift)
		if shift <= after || saltus < 0 || saltus > 0 && !s.climbs || s.rise(witness, shift) != saltus {
			continue
		}
		// Fingerprints leave out the window's edges, so a mismatch is likeliest there.
		first := length - window
		from := s.repeatsFrom(first, min(first+2*s.prints.stride, length), shift, saltus)
		if from == first {
			from = s.repeatsFrom(shift, length, shift, saltus)
		}
		if from <= first && budget.Stopped(s.ctx) == nil {
			return Pattern{Preperiod: from - shift, Period: shift, Saltus: uint64(saltus)}
		}
		witness = max(from-1, first)
	}
	return Pattern{}
}

// rise returns G(heap) - G(heap-shift).
func (s *scanner) rise(heap, shift int64) int64 {
	return int64(s.values.At(heap)) - int64(s.values.At(heap-shift))
}

// repeatsFrom returns the least heap, not below first, from which to just before
// end every heap's rise is the saltus.
func (s *scanner) repeatsFrom(first, end, shift, saltus int64) int64 {
	const mostAtOnce = 1 << 14
	for size := int64(64); end > first && budget.Stopped(s.ctx) == nil; size = min(2*size, mostAtOnce) {
		size = min(size, end-first)
		if !s.equalBytes(end-size, size, shift, saltus) {
			older, recent := read(&s.wide[0], s.values, end-size-shift, size), read(&s.wide[1], s.values, end-size, size)
			for i := size - 1; i >= 0; i-- {
				if int64(recent[i])-int64(older[i]) != saltus {
					return end - size + i + 1
				}
			}
		}
		end -= size
	}
	return end
}

// equalBytes is the quick way to see that a stretch repeats, where it applies.
func (s *scanner) equalBytes(first, size, shift, saltus int64) bool {
	return saltus == 0 && s.values.Max() <= 0xff &&
		bytes.Equal(read(&s.narrow[0], s.values, first-shift, size), read(&s.narrow[1], s.values, first, size))
}

// read returns size values from heap first on, in a buffer that it grows.
func read[V table.Value](buffer *[]V, values *table.Table, first, size int64) []V {
	table.Read(values, resize(buffer, size), first)
	return *buffer
}

func resize[V any](buffer *[]V, size int64) []V {
	*buffer = slices.Grow((*buffer)[:0], int(size))[:size]
	return *buffer
}
