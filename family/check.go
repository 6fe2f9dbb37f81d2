package family

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/rule"
)

// A Claim is a [kayles.Claim] whose numbers are formulas in a family's letters.
type Claim struct {
	Preperiod Formula `json:"preperiod"`
	Period    Formula `json:"period"`
	Saltus    Formula `json:"saltus"`
}

// At returns the claim about one member. It refuses a period below 1, and a negative
// preperiod or saltus.
func (c Claim) At(parameters Parameters) (kayles.Claim, error) {
	var numbers [3]int64
	for i, part := range c.parts() {
		value, err := part.formula.Eval(parameters)
		switch {
		case err != nil:
			return kayles.Claim{}, fmt.Errorf("%s: %w", part.name, err)
		case value < part.least:
			return kayles.Claim{}, fault.Invalidf("%s %d is no %[1]s; give one of at least %[3]d", part.name, value, part.least)
		}
		numbers[i] = value
	}
	return kayles.Claim{Preperiod: numbers[0], Period: numbers[1], Saltus: kayles.Nimber(numbers[2])}, nil
}

// A claimPart is one of a claim's formulas, with the least value that it may have.
type claimPart struct {
	name    string
	formula Formula
	least   int64
}

func (c Claim) parts() [3]claimPart {
	return [3]claimPart{{"preperiod", c.Preperiod, 0}, {"period", c.Period, 1}, {"saltus", c.Saltus, 0}}
}

// A Verdict is the answer of [Family.Check].
type Verdict struct {
	// Status is Proved if the claim is proved for every member up to the largest
	// letters asked for, Refuted if it fails for one, and otherwise Unknown.
	Status kayles.Status `json:"status"`
	// ForAll is true only if a theorem proves the claim for every choice of the
	// letters, however large.
	ForAll bool `json:"for_all"`

	Members   int64 `json:"members"`   // how many were tried; a refuted one is the last
	Undecided int64 `json:"undecided"` // how many of those are neither proved nor refuted

	// Member is the first that is refuted, or else the first that is undecided, and
	// MemberVerdict gives its heap. Both are zero if there is no such member.
	Member        Member         `json:"member,omitzero"`
	MemberVerdict kayles.Verdict `json:"member_verdict,omitzero"`
}

// String returns a line such as "refuted for K(3,4), with a = 3, at heap 212".
func (v Verdict) String() string {
	switch {
	case v.ForAll:
		return "proved for every choice of the letters"
	case v.Status == kayles.Proved:
		return fmt.Sprintf("proved for the members tried: %d", v.Members)
	case v.Status == kayles.Refuted:
		return fmt.Sprintf("refuted for %s, with %v, at heap %d", v.Member.Name, v.Member.Parameters, v.MemberVerdict.Heap)
	}
	return fmt.Sprintf("unknown: proved for %d of the %d members tried", v.Members-v.Undecided, v.Members)
}

// Check puts a claim to each of the [Family.Members] up to largest, as
// [kayles.Sequence.Check] does, until one refutes it. It computes no heap past limit.
// A limit of 0 means none: the undecided members are then taken further in turns, so
// that an open game does not hide a later counterexample.
//
// If the members are one rule at different scales (see [kayles.Game.Dilation]), that
// rule's period can prove the claim for all of them at once, and the verdict is ForAll.
// The limit then bounds that rule's heaps.
//
// The settings' threads and memory are shared among the members in hand, progress
// counts members, and no checkpoint is kept. If the context ends or memory runs out
// first, the error comes with what was known at that point.
func (f Family) Check(ctx context.Context, claim Claim, largest, limit int64, settings ...kayles.Setting) (Verdict, error) {
	total, err := f.count(ctx, largest)
	if err != nil {
		return Verdict{}, err
	}
	err = errors.Join(f.checkLetters(claim), rule.CheckHeap(limit))
	if err != nil {
		return Verdict{}, err
	}
	job := budget.New(settings...)
	forAll := Verdict{Status: kayles.Proved, ForAll: true, Members: total}
	// The search for the law's proof is short at first, so that an open base cannot hide a counterexample.
	if f.provesForAll(ctx, claim, min(cmp.Or(limit, firstLimit), firstLimit), job) {
		return forAll, nil
	}
	c := checker{family: f, claim: claim, budget: job, meter: job.Meter("members"), total: total}
	err = c.run(ctx, largest, limit)
	verdict := c.verdict()
	mayHold := verdict.Status != kayles.Refuted && c.reached > firstLimit
	if err == nil && mayHold && f.provesForAll(ctx, claim, c.reached, job) {
		return forAll, nil
	}
	return verdict, err
}

// checkLetters refuses a claim with a letter that the family lacks.
func (f Family) checkLetters(claim Claim) error {
	for _, part := range claim.parts() {
		if foreign := part.formula.expr.Letters() &^ f.letters(); foreign != 0 {
			return fault.Invalidf("the %s %v has the letter %s, which is not in %v", part.name, part.formula, foreign.Names()[0], f)
		}
	}
	return nil
}

// Without a limit, members are taken to firstLimit, and then limitGrowth times as far
// in each round. The rounds before the last add at most a third to its work.
const firstLimit, limitGrowth = 1 << 14, 4

// A checker keeps the score of one Check.
type checker struct {
	family Family
	claim  Claim
	budget budget.Budget
	meter  *budget.Meter

	total, tried int64
	reached      int64    // the limit of the latest round
	open         []*trial // undecided, in order, and all before the refuted one
	refuted      *trial
}

func (c *checker) run(ctx context.Context, largest, limit int64) error {
	roundLimit := limit
	if limit == 0 {
		roundLimit = firstLimit
	}
	defer func() { c.reached = roundLimit }()
	err := c.round(ctx, c.everyMember(ctx, largest), c.total, roundLimit)
	for err == nil && limit == 0 && roundLimit <= kayles.MaxHeap/limitGrowth {
		again := c.worthRetrying()
		if len(again) == 0 {
			break
		}
		roundLimit *= limitGrowth
		err = c.round(ctx, eachOf(again), int64(len(again)), roundLimit)
	}
	for _, t := range c.open {
		if err == nil {
			err = t.err
		}
	}
	return err
}

func (c *checker) everyMember(ctx context.Context, largest int64) iter.Seq2[*trial, error] {
	return func(yield func(*trial, error) bool) {
		var number int64
		err := c.family.eachMember(ctx, largest, func(m Member) bool {
			number++
			return yield(&trial{number: number, member: m}, nil)
		})
		if err != nil {
			yield(nil, err)
		}
	}
}

// worthRetrying lists the undecided members that have not run out of memory.
func (c *checker) worthRetrying() []*trial {
	var again []*trial
	for _, t := range c.open {
		if t.err == nil {
			again = append(again, t)
		}
	}
	return again
}

func eachOf(trials []*trial) iter.Seq2[*trial, error] {
	return func(yield func(*trial, error) bool) {
		for i := 0; i < len(trials) && yield(trials[i], nil); i++ {
		}
	}
}

func (c *checker) verdict() Verdict {
	v := Verdict{Members: c.tried, Undecided: int64(len(c.open))}
	switch {
	case c.refuted != nil:
		v.Status, v.Members, v.Member, v.MemberVerdict = kayles.Refuted, c.refuted.number, c.refuted.member, c.refuted.verdict
	case len(c.open) > 0:
		v.Member, v.MemberVerdict = c.open[0].member, c.open[0].verdict
	case c.tried == c.total:
		v.Status = kayles.Proved
	}
	return v
}
