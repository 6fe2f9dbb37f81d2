package terms

import (
	"bufio"
	"cmp"
	"io"
	"iter"
	"math"
	"strconv"

	"github.com/kayles-go/kayles/internal/base/fault"
	"golang.org/x/exp/constraints"
)

// WriteBFile writes a line "n a(n)" for each term, with n counted from first. The
// terms may be those of [kayles.Sequence.All] or [kayles.Sequence.HeapsWithValue].
// If they end with an error, it writes those before and returns that error.
func WriteBFile[T constraints.Integer](w io.Writer, first int64, terms iter.Seq2[T, error]) error {
	switch {
	case w == nil:
		return fault.Nil("writer")
	case terms == nil:
		return fault.Nil("sequence of terms")
	}
	out := bufio.NewWriter(w)
	err := writeLines(out, first, terms)
	return cmp.Or(out.Flush(), err)
}

func writeLines[T constraints.Integer](out *bufio.Writer, index int64, terms iter.Seq2[T, error]) error {
	for term, err := range terms {
		if err != nil {
			return err
		}
		if index == math.MaxInt64 {
			return fault.Limitf("the terms run past the largest index of 64 bits")
		}
		line := append(strconv.AppendInt(out.AvailableBuffer(), index, 10), ' ')
		if term < 0 {
			line = strconv.AppendInt(line, int64(term), 10)
		} else {
			line = strconv.AppendUint(line, uint64(term), 10)
		}
		if _, err := out.Write(append(line, '\n')); err != nil {
			return err
		}
		index++
	}
	return nil
}
