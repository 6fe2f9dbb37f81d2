package sequence

import (
	"context"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/heap/notation"
	"github.com/kayles-go/kayles/internal/heap/proof/dilation"
	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/store/checkpoint"
)

// ForRule returns the sequence that computes a rule's values, from its base if that is
// worth while. A checkpoint that holds the rule's own values is carried on as it is.
func ForRule(r rule.Rule, b budget.Budget, path string) *Sequence {
	law := WorthwhileLaw(r)
	if law.Scale > 1 && path != "" && checkpoint.BelongsTo(path, notation.FormatRule(r)) {
		return New(Computed(r), b, path)
	}
	return New(Computed(law.Base).Dilated(r, law.Scale), b, path)
}

// These keep both a rule that goes without its law, and the trial of its base, to a few
// milliseconds (BenchmarkSmallDilatedRules).
const (
	shortProof       = 1 << 13 // heaps of the rule
	trialHeaps       = 512     // heaps of the base
	slowTrialHeaps   = 64      // if a heap has options by the square of its size
	trialMemory      = 1 << 24
	largestTriedMove = shortProof / 8
)

// WorthwhileLaw returns the law by which to compute a rule. One with a short proof goes
// without, at scale 1. It has nothing to gain, and the number of heaps at which its proof
// is found, which saved surveys record, then does not depend on the law.
func WorthwhileLaw(r rule.Rule) dilation.Law {
	law := dilation.Find(r)
	if law.Scale == 1 || r.Last()+r.Cycle() > largestTriedMove {
		return law
	}
	heaps := int64(trialHeaps)
	if r.MaxParts() > 2 || r.MaxParts() == 2 && r.Cycle() > 0 {
		heaps = slowTrialHeaps
	}
	trial := New(Computed(law.Base), budget.Budget{Threads: 1, Memory: trialMemory}, "")
	if found, _ := trial.Period(context.Background(), min(heaps, shortProof/law.Scale)); found.Proved {
		return dilation.Law{Base: r, Scale: 1}
	}
	return law
}
