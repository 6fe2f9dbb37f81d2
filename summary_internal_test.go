package kayles

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/kayles-go/kayles/internal/heap/table"
	"github.com/kayles-go/kayles/internal/heap/tally"
)

// These tests stream with one page at either end, so that a million heaps do.
const streamTestHeaps = 4*table.PageSize + 12345

func summarizeKeeping(t *testing.T, code string, last, keep int64, settings ...Setting) (Summary, *Sequence) {
	t.Helper()
	s := NewSequence(MustParse(code), settings...)
	sum, err := summarize(t.Context(), s, last, keep)
	if err != nil {
		t.Fatal(err)
	}
	return sum, s
}

func TestStreamEqualsKeptValues(t *testing.T) {
	want, _ := summarizeKeeping(t, "0.106", streamTestHeaps, MaxHeap)
	got, s := summarizeKeeping(t, "0.106", streamTestHeaps, table.PageSize)
	if got != want || s.values.Head() == s.Len() {
		t.Errorf("streamed %+v, with %d of %d heaps before the gap; want %+v", got, s.values.Head(), s.Len(), want)
	}
}

func TestStreamResumes(t *testing.T) {
	if testing.Short() {
		t.Skip("streams several million heaps")
	}
	file := WithCheckpoint(filepath.Join(t.TempDir(), "run"))
	for _, last := range []int64{streamTestHeaps, 2 * streamTestHeaps, 2 * streamTestHeaps, 1000, streamTestHeaps, 3 * streamTestHeaps} {
		want, _ := summarizeKeeping(t, "0.106", last, MaxHeap)
		if got, _ := summarizeKeeping(t, "0.106", last, table.PageSize, file); got != want {
			t.Fatalf("resumed to heap %d: %+v, want %+v", last, got, want)
		}
		// A search for the period shares the file, and must leave the stream's place in it.
		if _, err := NewSequence(MustParse("0.106"), file).Period(t.Context(), last/3); err != nil {
			t.Fatal(err)
		}
	}
	s := NewSequence(MustParse("0.106"), file)
	s.stream = &stream{tally: tally.New()}
	if err := s.resumeStream(t.Context(), MaxHeap); err != nil || s.Len() != 3*streamTestHeaps+1 {
		t.Errorf("the file resumes at heap %d: %v", s.Len(), err)
	}
}

// 0.376 has rare heaps up to 967648 and beyond. A table that has dropped its middle
// too soon must compute it again, or say that memory does not allow that.
func TestStreamRecomputesDroppedValues(t *testing.T) {
	if testing.Short() {
		t.Skip("computes several million heaps")
	}
	const last = 1 << 20
	want, _ := summarizeKeeping(t, "0.376", last, MaxHeap)
	for _, memory := range []int64{1 << 30, 1 << 19} {
		_, s := summarizeKeeping(t, "0.376", 900_000, MaxHeap)
		s.values.DropMiddle(table.PageSize, table.PageSize)
		s.budget.Memory = memory
		err := s.runStream(t.Context(), last)
		got := s.summary()
		if memory < last && !errors.Is(err, ErrLimit) || memory > last && (err != nil || got != want || s.stream.keep == MaxHeap) {
			t.Errorf("in %d bytes: %+v, %v; want %+v", memory, got, err, want)
		}
	}
}
