package sequence

import (
	"context"
	"slices"

	"github.com/kayles-go/kayles/internal/heap/engine/sparse"
	"github.com/kayles-go/kayles/internal/heap/proof/window"
	"github.com/kayles-go/kayles/internal/heap/table"
)

// mostCursors serves a reader that compares two stretches, or walks the two parts of splits.
const mostCursors = 2

// A replayer computes streamed values again. They were confirmed, so it only guesses.
type replayer struct {
	space   *space
	cursors []*cursor // the latest used comes last
	skipped []uint16
}

// A cursor is a replay that can carry on from where it stopped.
type cursor struct {
	*sparse.Replay
	next int64 // the heap that it gives next, or -1 if it must be started again
}

func (r *replayer) bytes() (total int64) {
	for _, c := range r.cursors {
		total += c.Bytes()
	}
	return total
}

// appendTo appends the values of the heaps first up to end to a table.
func (r *replayer) appendTo(ctx context.Context, values *table.Table, marks window.Marks, first, end int64) error {
	buffer := make([]uint16, pieceSize)
	for ; first < end; first += pieceSize {
		piece := buffer[:min(pieceSize, end-first)]
		if err := r.read(ctx, marks, piece, first); err != nil {
			return err
		}
		table.Append(values, piece...)
	}
	return nil
}

// read fills dst with the values from heap first on.
func (r *replayer) read(ctx context.Context, marks window.Marks, dst []uint16, first int64) error {
	// A replay follows some values at hand: the head's, or those of a later mark.
	atHand, offset, end := r.space.head, int64(0), r.space.head.Len()
	if mark := marks.Before(first); mark >= 0 && first >= end && marks.Start(mark)+marks.Width > end {
		atHand, offset, end = marks.Windows, mark*marks.Width-marks.Start(mark), marks.Start(mark)+marks.Width
	}
	copied := min(max(end-first, 0), int64(len(dst)))
	table.Read(atHand, dst[:copied], first+offset)
	dst, first = dst[copied:], first+copied
	if len(dst) == 0 {
		return nil
	}

	c := r.cursorFor(end, first)
	if c.next < end || c.next > first {
		start := make([]uint16, marks.Width)
		table.Read(atHand, start, end-marks.Width+offset)
		c.Start(end-marks.Width, start)
		c.next = end
	}
	for r.skipped = slices.Grow(r.skipped[:0], pieceSize); c.next < first; {
		if err := c.advance(ctx, r.skipped[:min(pieceSize, first-c.next)]); err != nil {
			return err
		}
	}
	return c.advance(ctx, dst)
}

// cursorFor returns the cursor that stands latest from heap first to heap last. If none
// stands there, it returns one that can be spared.
func (r *replayer) cursorFor(first, last int64) *cursor {
	best := -1
	for i, c := range r.cursors {
		if first <= c.next && c.next <= last {
			best, first = i, c.next
		}
	}
	if best < 0 && len(r.cursors) < mostCursors {
		s := r.space
		r.cursors = slices.Insert(r.cursors, 0, &cursor{sparse.NewReplay(s.rule, s.mask, s.head, s.rare), -1})
	}
	best = max(best, 0)
	c := r.cursors[best]
	r.cursors = append(slices.Delete(r.cursors, best, best+1), c)
	return c
}

func (c *cursor) advance(ctx context.Context, dst []uint16) error {
	err := c.Next(ctx, dst)
	c.next += int64(len(dst))
	if err != nil {
		c.next = -1
	}
	return err
}
