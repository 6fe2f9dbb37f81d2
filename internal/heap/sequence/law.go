package sequence

import (
	"context"
	"fmt"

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
	if law.Scale == 1 || path != "" && checkpoint.BelongsTo(path, notation.FormatRule(r)) {
		return New(Computed(r), b, path)
	}
	base := New(Computed(law.Base), reportingAtScale(b, law.Scale), path)
	if path != "" {
		base.saver.title = fmt.Sprintf("%s at scale %d", notation.FormatRule(law.Base), law.Scale)
	}
	dilated := base.Dilated(r, law.Scale)
	dilated.budget = b
	return dilated
}

// reportingAtScale returns a budget for a base, whose progress counts the dilated rule's heaps.
func reportingAtScale(b budget.Budget, scale int64) budget.Budget {
	if report := b.Progress; report != nil {
		b.Progress = func(p budget.Progress) {
			p.Done, p.Total = timesOrMax(p.Done, scale), timesOrMax(p.Total, scale)
			report(p)
		}
	}
	return b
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
	if law.Scale > 1 && r.Last()+r.Cycle() <= largestTriedMove && hasQuickProof(law.Base, shortProof/law.Scale) {
		return dilation.Law{Base: r, Scale: 1}
	}
	return law
}

// hasQuickProof reports whether a trial of at most so many heaps proves a rule's period.
func hasQuickProof(r rule.Rule, heaps int64) bool {
	heaps = min(heaps, trialHeaps)
	if r.MaxParts() > 2 || r.MaxParts() == 2 && r.Cycle() > 0 {
		heaps = min(heaps, slowTrialHeaps)
	}
	if r.IsUsers() || int64(r.Last()) >= heaps {
		return false
	}
	trial := New(Computed(r), budget.Budget{Threads: 1, Memory: trialMemory}, "")
	found, _ := trial.Period(context.Background(), heaps) // an error is no proof
	return found.Proved
}

// mayPass reports whether a search for the period may go past the length it was given.
// A limit is there to bound the work, so all but a short one gives way to a quick proof.
func (d *stretcher) mayPass(length int64) bool {
	return length >= shortProof && d.baseLength(length) < trialHeaps && hasQuickProof(d.base.Rule(), trialHeaps)
}
