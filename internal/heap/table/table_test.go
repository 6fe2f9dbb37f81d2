package table

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestTableEqualsASlice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var values Table
		var want []uint32
		for range rapid.IntRange(1, 5).Draw(t, "appends") {
			piece := make([]uint32, rapid.SampledFrom([]int{1, 50, PageSize/2 - 1}).Draw(t, "length"))
			piece[rapid.IntRange(0, len(piece)-1).Draw(t, "at")] = rapid.SampledFrom([]uint32{1, 0xff, 0x100, 0xffff, 0x10000}).Draw(t, "value")
			Append(&values, piece...)
			want = append(want, piece...)
		}
		first := rapid.IntRange(0, len(want)-1).Draw(t, "first")
		got := make([]uint32, len(want)-first)
		Read(&values, got, int64(first))
		if !slices.Equal(got, want[first:]) || values.At(int64(first)) != want[first] || values.Len() != int64(len(want)) || values.Max() != slices.Max(want) {
			t.Fatalf("the table differs from the slice, from heap %d on", first)
		}
	})
}

func TestOnlyWidePagesAreWideAndDroppedOnesAreFreed(t *testing.T) {
	var values Table
	for page := range uint16(6) {
		Append(&values, slices.Repeat([]uint16{60 * page}, PageSize)...)
	}
	if got := values.Bytes(); got != 7*PageSize {
		t.Errorf("five narrow pages and a wider one take %d bytes", got)
	}
	values.DropMiddle(1, PageSize+1)
	first, end := values.Gap()
	if first != PageSize || end != 4*PageSize || values.Bytes() != 4*PageSize || values.At(first-1) != 0 || values.At(end) != 240 {
		t.Errorf("the gap is %d to %d, and the rest takes %d bytes", first, end, values.Bytes())
	}
	if !values.Holds(0, first) || !values.Holds(end, values.Len()) || values.Holds(0, first+1) || values.Holds(end-1, end) {
		t.Error("Holds disagrees with Gap")
	}
}
