package checker_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/sparsity"
	"github.com/kayles-go/kayles/internal/heap/store/certificate"
	"github.com/kayles-go/kayles/internal/testkit/slow"
	"pgregory.net/rapid"
)

// sparseGames have a short proof, and a mask under which no heap of the period is rare.
var sparseGames = []string{"0.77", "4.7", "0.44", "0.17", "0.72", "4.72", "0.53"}

// drawTrue draws a true certificate. Unlike the solver's, a small one may have a mask or windows.
func drawTrue(t *rapid.T) *certificate.Certificate {
	var c *certificate.Certificate
	for c == nil {
		if rapid.IntRange(0, 2).Draw(t, "sparse") == 0 {
			c = certify(t, kayles.MustParse(rapid.SampledFrom(sparseGames).Draw(t, "rule")), 1000)
		} else {
			c = certify(t, drawGame(t), 120)
		}
	}
	r := rule.Of(kayles.MustParse(c.Rule))
	start, last := max(c.Preperiod, 1), int64(r.Last())
	if c.Theorem == "No splits" {
		c.Windows = drawWindows(t, slow.Values(r, int(c.Heaps)), 1, start+c.Period, max(last, 1))
	}
	if c.Theorem != "Guy-Smith" || !r.IsOctal() {
		return c
	}
	values := cachedValues(r, int(c.Heaps))
	mask := bestMask(r, values, start)
	rare := rareHeaps(mask, values)
	lastRare := slices.Max(append(slices.Clone(rare), 0))
	switch way := rapid.IntRange(0, 3).Draw(t, "way"); {
	case way >= 2 && lastRare < start && (!mask.Parity || c.Period%2 == 0):
		c.Theorem, c.Reach = "Window", start+c.Period // a larger part can give up a period
		c.Mask, c.Parity, c.RareHeaps = mask.Bits, mask.Parity, rare
		c.Windows = drawWindows(t, values, lastRare+1, start+c.Period, max(lastRare+last, 1))
	case way >= 1:
		mask = drawMask(t, r)
		c.Mask, c.Parity, c.RareHeaps = mask.Bits, mask.Parity, rareHeaps(mask, values)
	}
	return c
}

func bestMask(r rule.Rule, values []uint32, from int64) sparsity.Mask {
	census := make(sparsity.Census, 2*slices.Max(values)+2)
	for n := from; n < int64(len(values)); n++ {
		census[2*int64(values[n])+n%2]++
	}
	mask, _ := census.BestMask(r)
	return mask
}

func drawMask(t *rapid.T, r rule.Rule) sparsity.Mask {
	mask := sparsity.Mask{Bits: rapid.Uint16Range(1, 31).Draw(t, "mask")}
	splits := r.Takes(rule.TwoHeaps)
	if !slices.ContainsFunc(splits, func(k int) bool { return (k-splits[0])%2 != 0 }) {
		mask.Parity, mask.Take = rapid.Bool().Draw(t, "parity"), uint8(splits[0]%2)
	}
	return mask
}

func rareHeaps(mask sparsity.Mask, values []uint32) (rare []int64) {
	for n := int64(1); n < int64(len(values)); n++ {
		if mask.Rare(n, uint16(values[n])) {
			rare = append(rare, n)
		}
	}
	return rare
}

func drawShards(t *rapid.T) int { return rapid.SampledFrom([]int{1, 1, 2, 3, 7}).Draw(t, "shards") }

func TestTrueCertificatesPass(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawTrue(t)
		if err := verify(t, c, drawShards(t)); err != nil {
			t.Fatalf("%s: %v", encode(t, c), err)
		}
	})
}

// A change alters a certificate, and reports whether it had anything to alter.
type change func(t *rapid.T, c *certificate.Certificate) bool

func drawStep(t *rapid.T) int64 {
	return rapid.SampledFrom([]int64{-2, -1, 1, 2, 12, 1 << 30, 1 << 62}).Draw(t, "step")
}

// inWindow returns a change to one of the windows.
func inWindow(alter func(t *rapid.T, c *certificate.Certificate, i int)) change {
	return func(t *rapid.T, c *certificate.Certificate) bool {
		if len(c.Windows) > 0 {
			alter(t, c, rapid.IntRange(0, len(c.Windows)-1).Draw(t, "window"))
		}
		return len(c.Windows) > 0
	}
}

// fatalChanges leave no certificate that may pass.
var fatalChanges = map[string]change{
	"version":   func(t *rapid.T, c *certificate.Certificate) bool { c.Version += int(drawStep(t) % 100); return true },
	"preperiod": func(t *rapid.T, c *certificate.Certificate) bool { c.Preperiod += drawStep(t); return true },
	"period":    func(t *rapid.T, c *certificate.Certificate) bool { c.Period += drawStep(t); return true },
	"saltus":    func(t *rapid.T, c *certificate.Certificate) bool { c.Saltus += uint64(drawStep(t)); return true },
	"scale": func(t *rapid.T, c *certificate.Certificate) bool {
		c.Scale += drawStep(t)
		return c.Rule != "0.0" // which is itself at every scale
	},
	"reach": func(t *rapid.T, c *certificate.Certificate) bool { c.Reach += drawStep(t); return true },
	"heaps": func(t *rapid.T, c *certificate.Certificate) bool {
		c.Heaps += drawStep(t)
		return c.Theorem != "Far options" // which may start at any heap that is late enough
	},
	"theorem": func(t *rapid.T, c *certificate.Certificate) bool {
		old := c.Theorem
		c.Theorem = rapid.SampledFrom([]string{"", "No splits", "Window", "Guy-Smith", "Unequal splits", "Recurring digits", "Far options", "Carries", "Dilation"}).Draw(t, "theorem")
		return c.Theorem != old
	},
	"rare heap": func(t *rapid.T, c *certificate.Certificate) bool {
		heap := rapid.Int64Range(0, c.Heaps).Draw(t, "heap")
		i, listed := slices.BinarySearch(c.RareHeaps, heap)
		if listed {
			c.RareHeaps = slices.Delete(c.RareHeaps, i, i+1)
		} else {
			c.RareHeaps = slices.Insert(c.RareHeaps, i, heap)
		}
		return true
	},
	"window's value": inWindow(func(t *rapid.T, c *certificate.Certificate, i int) {
		values := c.Windows[i].Values
		values[rapid.IntRange(0, len(values)-1).Draw(t, "place")] ^= rapid.SampledFrom([]uint32{1, 2, 3, 8, 1 << 16}).Draw(t, "bits")
	}),
	// Stretches are not listed, but lie between the windows, so none can be left out:
	// without a window, the stretch before it runs on and meets the same faults.
	"window's value, after a dropped window": inWindow(func(_ *rapid.T, c *certificate.Certificate, i int) {
		c.Windows[i].Values[0] ^= 1
		if i > 0 {
			c.Windows = slices.Delete(c.Windows, i-1, i)
		}
	}),
	"short window": inWindow(func(_ *rapid.T, c *certificate.Certificate, i int) { c.Windows[i].Values = c.Windows[i].Values[1:] }),
	"repeated window": inWindow(func(_ *rapid.T, c *certificate.Certificate, i int) {
		c.Windows = slices.Insert(c.Windows, i, c.Windows[i])
	}),
}

// otherChanges may leave a true certificate.
var otherChanges = map[string]change{
	"rule": func(t *rapid.T, c *certificate.Certificate) bool { c.Rule = drawGame(t).String(); return true },
	"digit": func(t *rapid.T, c *certificate.Certificate) bool {
		i := rapid.IntRange(0, len(c.Rule)-1).Draw(t, "place")
		c.Rule = fmt.Sprint(c.Rule[:i], rapid.IntRange(0, 9).Draw(t, "digit"), c.Rule[i+1:])
		return true
	},
	"mask": func(t *rapid.T, c *certificate.Certificate) bool {
		c.Mask = rapid.Uint16Range(0, 31).Draw(t, "mask")
		return true
	},
	"parity":         func(_ *rapid.T, c *certificate.Certificate) bool { c.Parity = !c.Parity; return true },
	"dropped window": inWindow(func(_ *rapid.T, c *certificate.Certificate, i int) { c.Windows = slices.Delete(c.Windows, i, i+1) }),
	"moved window":   inWindow(func(t *rapid.T, c *certificate.Certificate, i int) { c.Windows[i].First += drawStep(t) }),
}

func TestChangedCertificatesAreRefusedUnlessStillTrue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		original, shards := drawTrue(t), drawShards(t)
		inBase := original.Base != nil && rapid.Bool().Draw(t, "in the base")
		changed := func(alter change) *certificate.Certificate {
			c := clone(t, original)
			target := c
			if inBase {
				target = c.Base
			}
			if !alter(t, target) {
				return nil
			}
			return c
		}
		for _, name := range slices.Sorted(maps.Keys(fatalChanges)) {
			c := changed(fatalChanges[name])
			if c != nil && verify(t, c, shards) == nil {
				t.Fatalf("with another %s, this passes: %s", name, encode(t, c))
			}
		}
		for _, name := range slices.Sorted(maps.Keys(otherChanges)) {
			c := changed(otherChanges[name])
			if c != nil && verify(t, c, shards) == nil && claimOf(c) != claimOf(original) && !isTrue(claimOf(c), 3*(c.Preperiod+c.Period)+40) {
				t.Fatalf("with another %s, this passes: %s", name, encode(t, c))
			}
		}
	})
}

func clone(t tester, c *certificate.Certificate) *certificate.Certificate {
	copied := new(certificate.Certificate)
	if err := json.Unmarshal(encode(t, c), copied); err != nil {
		t.Fatalf("%v", err)
	}
	return copied
}

// restate gives a certificate other numbers, and the count of heaps that goes with them.
func restate(c *certificate.Certificate, preperiod, period int64, saltus uint64) {
	r := rule.Of(kayles.MustParse(c.Rule))
	e, t, h, lap := max(preperiod, 1), int64(r.Last()), int64(max(r.MaxParts(), 1)), r.Lap(period)
	c.Preperiod, c.Period, c.Saltus = preperiod, period, saltus
	c.Heaps = map[string]int64{
		"No splits":        e + period + max(t, 1),
		"Window":           e + period + c.Reach + t,
		"Guy-Smith":        h*(e+period) + t,
		"Unequal splits":   max(h*(e+period)+t, 2*e+3*period),
		"Recurring digits": h*(e+lap) + lap + t,
		"Far options":      max(c.Heaps, e+t+int64(r.Cycle())+lap, e+2*period),
	}[c.Theorem]
}

func TestTrueButNotLeastNumbersAreRefused(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawTrue(t)
		later, times := rapid.Int64Range(0, 3).Draw(t, "later"), rapid.Int64Range(1, 6).Draw(t, "times")
		if later == 0 && times == 1 {
			later = 1
		}
		if c.Theorem == "Guy-Smith" { // its list of rare heaps would end too soon
			c.Mask, c.Parity, c.RareHeaps = 0, false, nil
		}
		restate(c, c.Preperiod+later, c.Period*times, c.Saltus*uint64(times))
		if err := verify(t, c, 1); err == nil || !strings.Contains(err.Error(), "not the least") {
			t.Fatalf("%s gives %v", encode(t, c), err)
		}
	})
}

// Small patterns often hold for a while, so this tries each theorem at its bound.
func TestSmallClaimsPassOnlyIfTrue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game := drawGame(t)
		r := rule.Of(game)
		const heaps = 90
		values := slow.Values(r, heaps)
		for preperiod := range int64(6) {
			for period := int64(1); period <= 6; period++ {
				saltus := max(int64(values[preperiod+period])-int64(values[preperiod]), 0)
				c := &certificate.Certificate{Version: 1, Rule: game.String(), Theorem: theoremFor(r, saltus)}
				restate(c, preperiod, period, uint64(saltus))
				if verify(t, c, 1) == nil && !isTrue(claimOf(c), heaps+2*c.Heaps) {
					t.Fatalf("this passes: %s", encode(t, c))
				}
			}
		}
	})
}

func theoremFor(r rule.Rule, saltus int64) string {
	switch {
	case r.Kind() == rule.Unequal:
		return "Unequal splits"
	case r.Kind() == rule.Recurring && saltus > 0:
		return "Far options"
	case r.Kind() == rule.Recurring:
		return "Recurring digits"
	case r.MaxParts() <= 1:
		return "No splits"
	}
	return "Guy-Smith"
}
