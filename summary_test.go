package kayles_test

import (
	"fmt"
	"math/bits"
	"strings"
	"testing"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/testkit/reference"
)

func TestSummaryEqualsItsDefinition(t *testing.T) {
	for code, firstSplit := range map[string]int{"0.77": 1, "0.106": 3, "0.127": 3, "0.6": 1, "0.054": 2, "grundy": 0, "S(2,5,7)": -1, "nim": -1} {
		const last = 3000
		game := kayles.MustParse(code)
		values, err := kayles.NewSequence(game).Values(t.Context(), 0, last)
		if err != nil {
			t.Fatal(err)
		}
		got, err := kayles.Summarize(t.Context(), game, last)
		if err != nil {
			t.Fatal(err)
		}
		want := kayles.Summary{Heaps: last + 1, Digest: 0xcbf29ce484222325}
		for heap, value := range values {
			want.Digest = (want.Digest ^ kayles.Digest(value)) * 0x100000001b3
			if value == 0 {
				want.Zeros++
			}
			if value > want.Max {
				want.Max, want.MaxAt = value, int64(heap)
			}
		}
		rare := func(mask kayles.Nimber, parity bool) (count, lastRare int64) {
			for heap := 1; heap <= last; heap++ {
				ones := bits.OnesCount64(uint64(values[heap] & mask))
				if parity {
					ones += heap + firstSplit
				}
				if ones%2 == 0 {
					count, lastRare = count+1, int64(heap)
				}
			}
			return count, lastRare
		}
		if firstSplit >= 0 {
			want.Mask, want.MaskParity = got.Mask, got.MaskParity
			want.RareHeaps, want.LastRare = rare(got.Mask, got.MaskParity)
			for mask := range 2 * want.Max {
				if count, _ := rare(mask, false); count < got.RareHeaps {
					t.Errorf("%s: mask %d makes %d heaps rare, fewer than %+v", code, mask, count, got)
				}
			}
		}
		if got != want {
			t.Errorf("%s: got %+v, want %+v", code, got, want)
		}
	}
}

func TestSpeedSetDigests(t *testing.T) {
	rows := reference.Table(t, "benchmark.tsv")
	for _, row := range reference.Table(t, "ab_kayles.tsv") {
		if reference.Long() || row["rule"] == "K(1,4)" || row["rule"] == "K(4,7)" {
			rows = append(rows, row)
		}
	}
	for _, row := range rows {
		if testing.Short() && row["rule"] != "0.16" {
			continue
		}
		sum, err := kayles.Summarize(t.Context(), kayles.MustParse(row["rule"]), row.Int(t, "last_heap"))
		if err != nil || fmt.Sprintf("%016x", sum.Digest) != row["digest"] || int64(sum.Max) != row.Int(t, "max") {
			t.Errorf("%s: %+v, %v; want digest %s and max %s", row["rule"], sum, err, row["digest"], row["max"])
		}
	}
}

func TestDeepPeriodsInLittleMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("streams many millions of heaps")
	}
	deepest := int64(3e7)
	if reference.Long() {
		deepest = 1e10
	}
	for _, row := range reference.Table(t, "deep.tsv") {
		preperiod, period := row.Int(t, "preperiod"), row.Int(t, "period")
		if preperiod+period > deepest {
			continue
		}
		got, err := kayles.NewSequence(kayles.MustParse(row["rule"]), kayles.WithMemory(20<<20)).Period(t.Context(), 0)
		if err != nil || got.Status != kayles.Proved || got.Preperiod != preperiod || got.Period != period {
			t.Errorf("%s: %v, %v", row["rule"], got, err)
		}
	}
}

func BenchmarkSummarize(b *testing.B) {
	for job := range strings.FieldsSeq("0.6:2^21 0.777:2^21 0.106:2^21 0.454:2^21 0.14:2^21 grundy:2^21 0.007:2^17 0.06:2^17") {
		b.Run(job, func(b *testing.B) {
			code, size, _ := strings.Cut(job, ":")
			last, _ := kayles.ParseSize(size)
			for b.Loop() {
				if _, err := kayles.Summarize(b.Context(), kayles.MustParse(code), last); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(last)*float64(b.N)/b.Elapsed().Seconds(), "heaps/s")
		})
	}
}
