package kayles

import (
	"github.com/kayles-go/kayles/internal/heap/proof/dilation"
	"github.com/kayles-go/kayles/internal/heap/rule"
)

// Dilation returns the smaller game that g stretches: in normal play heap n of g
// has the value of heap n/scale of base, rounded down. So K(100,101) is Kayles at
// scale 100. The scale is the largest that the theorem "Dilation" in
// docs/theorems.md allows, and if it allows none, g is its own base at scale 1.
//
// A [Sequence] uses this unasked.
func (g Game) Dilation() (base Game, scale int64) {
	law := dilation.Find(rule.Of(g))
	return gameOf(law.Base), law.Scale
}

// dilates reports whether the theorem shows g to have the values of other at a scale.
func (g Game) dilates(other Game, scale int64) bool {
	base, ownScale := g.Dilation()
	otherBase, otherScale := other.Dilation()
	if ownScale%scale != 0 || ownScale/scale != otherScale {
		return false
	}
	form, shift := base.StandardForm()
	otherForm, otherShift := otherBase.StandardForm()
	return form == otherForm && shift == otherShift
}
