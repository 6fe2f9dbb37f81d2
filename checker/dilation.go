package checker

import "context"

// checkDilation checks that p's claim follows from base's, as G(n) = G_base(n div d).
func (p *proof) checkDilation(ctx context.Context, base *proof) error {
	hasMask := p.mask != 0 || p.parity || len(p.rareHeaps) > 0
	if hasMask || p.heaps != 0 || p.reach != 0 || len(p.windows) > 0 {
		return refusef("a dilation has a scale and a base, and does not use other fields")
	}
	d := p.scale
	// Both sides of the hypothesis recur before this, and have both had a full cycle.
	end := p.rule.last() + int64(len(p.rule.cycle)) + d*(base.rule.last()+int64(len(base.rule.cycle))+6)
	if d < 2 || d > 2*maxTake || end > maxHead {
		return refusef("a dilation needs a scale that suits its two rules")
	}
	for l := range int64(4) {
		if err := p.checkBlocks(ctx, &base.rule, l, end); err != nil {
			return err
		}
	}

	stretched := Claim{Rule: p.Rule, Preperiod: base.Preperiod * d, Period: base.Period * d, Saltus: base.Saltus}
	if base.Period == 1 && base.Saltus == 0 {
		stretched.Period = 1
	}
	overflows := max(base.Preperiod, base.Period) > maxHeaps/d
	if overflows || p.Claim != stretched {
		return refusef("the numbers are not the least ones that follow from the base's at scale %d", d)
	}
	return nil
}

// checkBlocks checks that a number m below end lies in the theorem's set A_l exactly if
// digit m div d of the base lets a move leave l parts. A code that begins with 4 always
// fails: its A_1 holds 1, and no digit 0 leaves one heap.
func (p *proof) checkBlocks(ctx context.Context, base *rule, l, end int64) error {
	d := p.scale
	covered := int64(-1) // the intervals [k+j-l, k+j(d-1)] that have begun go up to here
	for m := range end {
		for j := l; j < 4; j++ {
			k := m - (j - l) // the take whose interval for j parts begins at m
			if k >= 0 && p.rule.digit(k)&(1<<j) != 0 {
				covered = max(covered, k+j*(d-1))
			}
		}
		inSet, inBase := m <= covered, base.digit(m/d)&(1<<l) != 0
		if inSet != inBase {
			return refusef("the rule is not the base's at scale %d: they differ at %d in the set A_%d", d, m, l)
		}
		if m%pollEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}
