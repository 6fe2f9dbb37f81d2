package certificate

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestTheDeepestKnownProofHasASmallFileAndEvenShards(t *testing.T) {
	const preperiod, period, length = 465384263797, 328226140474, 1106 // 0.106
	places := windowPlaces(preperiod, period, length)
	if values := len(places) * length; len(places) < 64 || values > 100_000 {
		t.Errorf("%d windows hold %d values", len(places), values)
	}
	for _, compared := range []int64{preperiod - 1, preperiod - 1 + period/2, preperiod - 1 + period} {
		if !slices.Contains(places, compared) {
			t.Errorf("no window begins at heap %d", compared)
		}
	}
}

func TestWindowsKeepToTheFormatsLimits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func(bits int, name string) int64 {
			return rapid.Int64Range(1, 1<<rapid.IntRange(0, bits).Draw(t, name+" bits")).Draw(t, name)
		}
		start, period, length := draw(46, "start"), draw(36, "period"), draw(23, "length")
		if !fits(start+period, length) {
			return
		}
		places, previous := windowPlaces(start, period, length), int64(0)
		for _, first := range append(places, start+period) {
			if first <= previous || first-previous > maxStretch {
				t.Fatalf("heap %d follows heap %d", first, previous)
			}
			previous = first
		}
		if values := int64(len(places)) * length; values > mostValues {
			t.Fatalf("the windows hold %d values", values)
		}
	})
}
