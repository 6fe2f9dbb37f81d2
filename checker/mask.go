package checker

import (
	"math/bits"
	"slices"
)

// common reports whether heap n is common, and not rare, if its value is v. The XOR
// of two parts is common for their heap only if exactly one of the parts is rare.
func (p *proof) common(n int64, v uint32) bool {
	ones := int64(bits.OnesCount16(uint16(v) & p.mask))
	if p.parity {
		ones += n + int64(p.splits[0])
	}
	return ones&1 == 1
}

// A move gives each heap n above back an option of the value part XOR G(n-back).
type move struct {
	back uint32 // the take and one part, together
	part uint32 // the value of that part, or 0 if there is none
}

// learn adds the moves that heap n is the first to have, if their part is in reach.
func (p *proof) learn(n int64, g []uint32) {
	if n > 1 && p.rule.digit(n-1)&leavesOne != 0 {
		p.mainMoves = append(p.mainMoves, move{back: uint32(n - 1)})
	}
	for _, k := range p.splits {
		a := n - int64(k) - 1 // the other part is a heap of 1
		if a < 1 || p.theorem == windowTheorem && a > p.reach {
			continue
		}
		split := move{back: uint32(n - 1), part: g[a]}
		if p.common(a, g[a]) {
			p.spareMoves = append(p.spareMoves, split)
		} else {
			p.mainMoves = append(p.mainMoves, split)
		}
	}
}

// sparseMex serves finite octal codes, under any mask. It returns the least value that
// no main move gives and, if it is rare, no spare move either. In guessing it passes
// over the rare values unchecked. It takes 64 values at a time: bit i stands for base+i.
func (p *proof) sparseMex(n int64, g []uint32, spare []move, guessing bool) uint32 {
	for base := uint32(0); ; base += 64 {
		missing := ^uint64(0)
		if base == 0 && p.rule.digit(n)&leavesNothing != 0 {
			missing &^= 1
		}
		for _, m := range p.mainMoves {
			missing &^= 1 << (base ^ m.part ^ g[len(g)-int(m.back)]) // a shift past 63 gives 0
		}
		common := p.oddValues
		if p.common(n, base) {
			common = ^common
		}
		guess := bits.TrailingZeros64(missing & common) // 64 if no common value is missing
		rareBelow := missing & (1<<guess - 1)
		if rareBelow != 0 && !guessing {
			unfound := strikeOut(rareBelow, base, g, spare)
			if unfound != 0 {
				return base + uint32(bits.TrailingZeros64(unfound))
			}
		}
		if guess < 64 {
			return base + uint32(guess)
		}
	}
}

// strikeOut returns those of the wanted values from base on that no move gives.
func strikeOut(wanted uint64, base uint32, g []uint32, moves []move) uint64 {
	for i, m := range moves {
		wanted &^= 1 << (base ^ m.part ^ g[len(g)-int(m.back)])
		if wanted == 0 {
			moves[i], moves[i/2] = moves[i/2], m // it is likely to help again, so try it sooner
			break
		}
	}
	return wanted
}

// checkClass refuses a heap that is rare but not listed as such, or the other way round.
func (p *proof) checkClass(n int64, v uint32) (uint32, error) {
	listed := false
	if n <= p.lastRare {
		_, listed = slices.BinarySearch(p.rareHeaps, n)
	}
	if n > 0 && listed == p.common(n, v) {
		return v, refusef("heap %d comes to the value %d, which is at odds with the list of rare heaps", n, v)
	}
	return v, nil
}

// byLearning serves the head of a game with a mask. It is asked for all heaps from 0.
func (p *proof) byLearning() method {
	for v := range uint32(64) {
		p.oddValues |= uint64(bits.OnesCount32(v&uint32(p.mask))%2) << v
	}
	p.spareMoves = make([]move, 0, p.headLength*int64(len(p.splits)))
	return func(n int64, g []uint32) (uint32, error) {
		p.learn(n, g)
		return p.checkClass(n, p.sparseMex(n, g, p.spareMoves, false))
	}
}

// byGuessing serves a game with a mask after its head. It only guesses up to heap
// confirmFrom, by which it must have all the values that a spare move reads.
func (p *proof) byGuessing(confirmFrom int64) method {
	var spare []move
	return func(n int64, g []uint32) (uint32, error) {
		if spare == nil && n >= confirmFrom {
			spare = slices.Clone(p.spareMoves) // each thread sorts its own
		}
		return p.checkClass(n, p.sparseMex(n, g, spare, n < confirmFrom))
	}
}
