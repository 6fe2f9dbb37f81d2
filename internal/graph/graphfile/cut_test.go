package graphfile

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestTheQuickCutAgreesWithTheWholeOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[019]{0,2}[ ,;\t-][019]{0,2}[ ,]?`).Draw(t, "line")
		y := layout{delimited: rapid.Bool().Draw(t, "delimited")}
		got, gotStyle := cutPlainPair(nil, text)
		want, wantStyle, err := y.cut(text)
		if got != nil && (!slices.Equal(got, want) || gotStyle != wantStyle || err != nil) {
			t.Fatalf("got %q in style %b, want %q in style %b, %v", got, gotStyle, want, wantStyle, err)
		}
	})
}
