package kayles_test

import (
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/kayles-go/kayles"
)

// allocated returns the bytes that work allocates, garbage included.
func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// A list of the takes would need eight bytes for each.
func TestLongRangesOfTakesAreNotListed(t *testing.T) {
	const takes = 1_000_000
	for _, rule := range []string{"K(1..1e6)", "S(1..1e6)", "allbut(2..1e6)"} {
		game := kayles.MustParse(rule)
		for name, work := range map[string]func(){
			"String":  func() { _ = game.String() },
			"Explain": func() { _ = game.Explain() },
			"Value":   func() { kayles.NewSequence(game).Value(t.Context(), 100) },
		} {
			if bytes := allocated(work); bytes >= 8*takes {
				t.Errorf("%s of %s allocates %d bytes", name, rule, bytes)
			}
		}
	}
}

func TestPositionIsWrittenInPieces(t *testing.T) {
	long := strings.Repeat("o", 4096) + strings.Repeat(".", 4097) + strings.Repeat("o", 9000)
	for _, text := range []string{"0", "5+3", "___", "7+.oo+o..o.+ring:4", long} {
		var got strings.Builder
		if n, err := kayles.MustParsePosition(text).WriteTo(&got); got.String() != text || n != int64(len(text)) || err != nil {
			t.Errorf("%.30s is written as %.30s: %d bytes, %v", text, got.String(), n, err)
		}
	}
	if bytes := allocated(func() { kayles.Row(kayles.MaxPins).WriteTo(io.Discard) }); bytes > 1<<20 {
		t.Errorf("the longest row allocates %d bytes", bytes)
	}
}
