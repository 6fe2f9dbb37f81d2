package checker

import (
	"math/bits"
	"slices"
)

// A method returns G(n), given a slice that ends with G(n-1). It is asked for one
// heap after another, and may keep what it has worked out.
type method func(n int64, before []uint32) (uint32, error)

// byDefinition serves every rule. It is asked for all heaps from 0, and given all
// their values. Sets of values have a size that is a power of two above them all.
func (p *proof) byDefinition() method {
	var twoHeaps, threeHeaps [][]bool // the values of the splits of each total
	var digits []byte                 // of the takes below n
	size, bytes, parts := 1, 4*p.needed, p.rule.parts()
	return func(n int64, g []uint32) (uint32, error) {
		var two, three []bool
		options := make([]bool, size+1)
		if parts >= 2 {
			two = make([]bool, size)
			for a := int64(1); 2*a < n; a++ {
				two[g[a]^g[n-a]] = true
			}
			if p.rule.unequal {
				copy(options, two)
			}
			two[0] = two[0] || n > 0 && n%2 == 0 // two equal heaps
		}
		if parts == 3 {
			three = make([]bool, size)
			for a := int64(1); 3*a <= n; a++ {
				include(three, twoHeaps[n-a], g[a])
			}
		}
		twoHeaps, threeHeaps = append(twoHeaps, two), append(threeHeaps, three)
		options[0] = options[0] || p.rule.digit(n)&leavesNothing != 0
		for k, digit := range digits {
			rest := int(n) - k
			if digit&leavesOne != 0 {
				options[g[rest]] = true
			}
			if digit&leavesTwo != 0 && (k > 0 || !p.rule.unequal) {
				include(options, twoHeaps[rest], 0)
			}
			if digit&leavesThree != 0 {
				include(options, threeHeaps[rest], 0)
			}
		}
		if n <= p.rule.last() || len(p.rule.cycle) > 0 {
			digits = append(digits, p.rule.digit(n))
		}
		mex := slices.Index(options, false)
		bytes += int64(len(two) + len(three) + 64)
		if mex == size {
			size *= 2
		}
		return uint32(mex), p.afford(bytes)
	}
}

// include adds to a set the members of another, each XORed with x.
func include(set, other []bool, x uint32) {
	for v, member := range other {
		if member {
			set[uint32(v)^x] = true
		}
	}
}

// byCounting serves finite codes without splits, from the end of a window on. It counts
// the options of each value. From heap to heap only the ends of a run of takes matter.
func (p *proof) byCounting(from window) method {
	count := make([]int32, p.width+2) // a heap has at most t options, so no value is above t
	var lows, highs []int             // of the runs of takes that leave one heap
	for _, k := range p.rule.takes(leavesOne) {
		if p.rule.digit(int64(k-1))&leavesOne == 0 {
			lows = append(lows, k)
		} else if int64(k) < from.end() {
			count[from.values[len(from.values)-k]]++
		}
		if p.rule.digit(int64(k+1))&leavesOne == 0 {
			highs = append(highs, k)
		}
	}
	least := uint32(1) // every value from 1 to just below this has an option
	return func(n int64, g []uint32) (mex uint32, err error) {
		for _, k := range lows {
			if int64(k) < n {
				count[g[len(g)-k]]++
			}
		}
		if count[0] > 0 || p.rule.digit(n)&leavesNothing != 0 {
			least += uint32(slices.Index(count[least:], 0))
			mex = least
		}
		for _, k := range highs {
			if int64(k) < n {
				v := g[len(g)-k]
				count[v]--
				if count[v] == 0 && v > 0 {
					least = min(least, v)
				}
			}
		}
		return mex, nil
	}
}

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
		p.mainMoves = append(p.mainMoves, move{uint32(n - 1), 0})
	}
	for _, k := range p.splits {
		switch a := n - int64(k) - 1; {
		case a < 1 || p.theorem == windowTheorem && a > p.reach:
		case p.common(a, g[a]):
			p.spareMoves = append(p.spareMoves, move{uint32(n - 1), g[a]})
		default:
			p.mainMoves = append(p.mainMoves, move{uint32(n - 1), g[a]})
		}
	}
}

// sparseMex serves finite octal codes, under any mask. It returns the least value that
// no main move gives and, if it is rare, no spare move either. In guessing it
// passes over the rare values unchecked. Values go 64 to a word.
func (p *proof) sparseMex(n int64, g []uint32, spare []move, guessing bool) uint32 {
	for base := uint32(0); ; base += 64 {
		missing, common := ^uint64(0), p.oddValues
		if base == 0 && p.rule.digit(n)&leavesNothing != 0 {
			missing &^= 1
		}
		if p.common(n, base) {
			common = ^common
		}
		for _, m := range p.mainMoves {
			missing &^= 1 << (base ^ m.part ^ g[len(g)-int(m.back)]) // a shift past 63 gives 0
		}
		guess := missing & common & -(missing & common) // its lowest bit, or 0
		if rare := missing & (guess - 1); rare != 0 && !guessing {
			guess |= strikeOut(rare, base, g, spare)
		}
		if guess != 0 {
			return base + uint32(bits.TrailingZeros64(guess))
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

// resume returns the method that goes on from a window. With a mask it guesses up
// to heap confirmFrom, by which it must have all the values that a spare move reads.
func (p *proof) resume(from window, confirmFrom int64) method {
	if p.mask == 0 {
		return p.byCounting(from)
	}
	var spare []move
	return func(n int64, g []uint32) (uint32, error) {
		if spare == nil && n >= confirmFrom {
			spare = slices.Clone(p.spareMoves) // each thread sorts its own
		}
		return p.checkClass(n, p.sparseMex(n, g, spare, n < confirmFrom))
	}
}
