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
var sparseGames = []string{"0.77", "0.45", "4.7", "0.44", "0.17", "0.76", "0.72", "4.72", "0.055", "0.53"}

// drawTrue draws a true certificate. Unlike the solver's, a small one may have a mask or windows.
func drawTrue(t *rapid.T) *certificate.Certificate {
	var c *certificate.Certificate
	for c == nil {
		game := drawGame(t)
		if rapid.IntRange(0, 2).Draw(t, "sparse") == 0 {
			game = kayles.MustParse(rapid.SampledFrom(sparseGames).Draw(t, "rule"))
		}
		c = certify(t, game, 1100)
	}
	r := rule.Of(kayles.MustParse(c.Rule))
	start, last := max(c.Preperiod, 1), int64(r.Last())
	if c.Theorem == "No splits" {
		c.Windows = drawWindows(t, slow.Values(r, int(c.Heaps)), 1, start+c.Period, max(last, 1))
	}
	if c.Theorem != "Guy-Smith" || !r.IsOctal() {
		return c
	}
	values := slow.Values(r, int(c.Heaps))
	mask := bestMask(r, values[:c.Heaps], start)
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
	"scale":     func(t *rapid.T, c *certificate.Certificate) bool { c.Scale += drawStep(t); return true },
	"reach":     func(t *rapid.T, c *certificate.Certificate) bool { c.Reach += drawStep(t); return true },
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
	"parity":       func(_ *rapid.T, c *certificate.Certificate) bool { c.Parity = !c.Parity; return true },
	"moved window": inWindow(func(t *rapid.T, c *certificate.Certificate, i int) { c.Windows[i].First += drawStep(t) }),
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
			if c != nil && verify(t, c, shards) == nil && !(name == "scale" && c.Period == 1 && c.Preperiod == 0) {
				t.Fatalf("with another %s, this passes: %s", name, encode(t, c))
			}
		}
		for _, name := range slices.Sorted(maps.Keys(otherChanges)) {
			c := changed(otherChanges[name])
			if c != nil && verify(t, c, shards) == nil && !isTrue(claimOf(c), min(3*(c.Preperiod+c.Period)+40, 700+2*c.Period)) {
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

// A forger stops listing rare heaps at some point, and goes on by guesses alone. Those
// always fall into a period, and the windows and the numbers all agree with them. Only
// confirming shows the fault, and it must do so however the heaps are shared out.
func TestGuessesPassOnlyIfTheyAreTheValues(t *testing.T) {
	passed, refused := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		r := rule.Of(kayles.MustParse(rapid.SampledFrom(sparseGames).Draw(t, "rule")))
		const heaps = 1200
		values := cachedValues(r, heaps)
		mask := bestMask(r, values, heaps/2)
		rare := rareHeaps(mask, values)
		rare = rare[:max(len(rare)-rapid.IntRange(0, 4).Draw(t, "left out"), 0)]
		lastRare := slices.Max(append(slices.Clone(rare), 0))
		guesses := guess(r, mask, rare, values[:lastRare+1], heaps)
		preperiod, period := leastPattern(guesses)
		start := max(preperiod, 1)
		if period == 0 || start <= lastRare || start+period+lastRare+int64(r.Last()) > heaps {
			t.Skip("the guesses have no short period")
		}
		c := &certificate.Certificate{
			Version: 1, Rule: gameOf(r).String(), Theorem: "Window", Mask: mask.Bits, Parity: mask.Parity, RareHeaps: rare,
			Reach:   max(lastRare, 1) + rapid.Int64Range(0, 40).Draw(t, "further reach"),
			Windows: drawWindows(t, guesses, lastRare+1, start+period, max(lastRare+int64(r.Last()), 1)),
		}
		restate(c, preperiod, period, 0)
		whole, sharded := verify(t, c, 1), verify(t, c, rapid.IntRange(2, 12).Draw(t, "shards"))
		switch {
		case (whole == nil) != (sharded == nil):
			t.Fatalf("%s gives %v, but in shards %v", encode(t, c), whole, sharded)
		case whole != nil:
			refused++
		case !slices.Equal(guesses, values):
			t.Fatalf("this passes: %s", encode(t, c))
		default:
			passed++
		}
	})
	if passed == 0 || refused == 0 {
		t.Errorf("%d passed and %d were refused, but there should be some of each", passed, refused)
	}
}

var valuesByRule = map[rule.Rule][]uint32{}

func cachedValues(r rule.Rule, heaps int) []uint32 {
	if len(valuesByRule[r]) < heaps {
		valuesByRule[r] = slow.Values(r, heaps)
	}
	return valuesByRule[r][:heaps]
}

// guess goes on from known values, as if no later heap were rare.
func guess(r rule.Rule, mask sparsity.Mask, rare []int64, known []uint32, heaps int64) []uint32 {
	g := slices.Clone(known)
	for n := int64(len(g)); n < heaps; n++ {
		options := map[uint32]bool{0: r.Digit(n)&rule.Nothing != 0}
		for k := range min(int64(r.Last())+1, n) {
			if r.Digit(k)&rule.OneHeap != 0 {
				options[g[n-k]] = true
			}
			for _, a := range rare {
				if r.Digit(k)&rule.TwoHeaps != 0 && a < n-k {
					options[g[a]^g[n-k-a]] = true
				}
			}
		}
		var value uint32
		for options[value] || mask.Rare(n, uint16(value)) {
			value++
		}
		g = append(g, value)
	}
	return g
}

// leastPattern returns the least period of the second half of g, or 0, and where it begins.
func leastPattern(g []uint32) (preperiod, period int64) {
	for p := 1; p < len(g)/4; p++ {
		n := len(g) - p
		for n > 0 && g[n-1] == g[n-1+p] {
			n--
		}
		if n <= len(g)/2 {
			return int64(n), int64(p)
		}
	}
	return 0, 0
}

// The stretches are not listed, but lie between the windows, so none can be dropped:
// without a window, the stretch before it runs on and meets the same faults.
func TestADroppedWindowHidesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawTrue(t)
		for len(c.Windows) < 2 {
			c = drawTrue(t)
		}
		i := rapid.IntRange(0, len(c.Windows)-2).Draw(t, "window")
		c.Windows = slices.Delete(c.Windows, i, i+1)
		shards := drawShards(t)
		if err := verify(t, c, shards); err != nil {
			t.Fatalf("%s: %v", encode(t, c), err)
		}
		c.Windows[i].Values[0] ^= 1
		if verify(t, c, shards) == nil {
			t.Fatalf("this passes: %s", encode(t, c))
		}
	})
}
