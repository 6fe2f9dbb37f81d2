package dilation

import (
	"testing"

	"github.com/kayles-go/kayles/internal/heap/rule"
)

// member returns a family's rule at a scale, unless its ranges are out of order.
func member(f Family, scale int64) (r rule.Rule, ok bool) {
	var spans []rule.Span
	var before int64
	for _, sizes := range f.Ranges {
		s := rule.Span{First: sizes.First.Times*scale + sizes.First.Plus, Last: sizes.Last.Times*scale + sizes.Last.Plus}
		if s.First <= before || s.Last < s.First {
			return rule.Rule{}, false
		}
		spans, before = append(spans, s), s.Last
	}
	build := rule.Subtraction
	if f.AllBut {
		build = rule.AllBut
	} else if f.Digit == rule.KaylesDigit {
		build = rule.Kayles
	}
	r, err := build(spans)
	return r, err == nil
}

// Base must agree with At on the members, which is held against the definition.
func TestEverySmallFamily(t *testing.T) {
	var sizes []Linear
	for times := range int64(4) {
		for plus := int64(-1); plus <= 2; plus++ {
			sizes = append(sizes, Linear{times, plus})
		}
	}
	for _, f := range []Family{{Digit: rule.SubtractionDigit}, {Digit: rule.KaylesDigit}, {Digit: rule.SubtractionDigit, AllBut: true}} {
		laws := 0
		for i := range len(sizes) * len(sizes) * len(sizes) * len(sizes) {
			pick := func(place int) Linear { return sizes[i>>(4*place)&15] }
			f.Ranges = []Range{{pick(0), pick(1)}, {pick(2), pick(3)}}
			base, from, ok := f.Base()
			if r, exists := member(f, 23); exists && !ok {
				if _, dilated := At(r, 23); dilated {
					t.Errorf("%+v has no base, but is dilated at a large scale", f)
				}
			}
			for scale := from; ok && scale < from+8; scale++ {
				if r, exists := member(f, scale); exists {
					laws++
					if got, _ := At(r, scale); got != base {
						t.Fatalf("%+v at scale %d has the base %+v, not %+v", f, scale, got, base)
					}
				}
			}
		}
		if laws == 0 {
			t.Errorf("%+v: no family was dilated", f)
		}
	}
}
