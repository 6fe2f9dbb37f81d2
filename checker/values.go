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
		for k := int64(0); k < n && (k <= p.rule.last() || len(p.rule.cycle) > 0); k++ {
			digit := p.rule.digit(k)
			if digit&leavesOne != 0 {
				options[g[n-k]] = true
			}
			if digit&leavesTwo != 0 && (k > 0 || !p.rule.unequal) {
				include(options, twoHeaps[n-k], 0)
			}
			if digit&leavesThree != 0 {
				include(options, threeHeaps[n-k], 0)
			}
		}
		mex := slices.Index(options, false)
		if bytes += int64(len(two) + len(three) + 64); mex == size {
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
				if count[v]--; count[v] == 0 && v > 0 {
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
	back int32  // the take and one part, together
	part uint16 // the value of that part, or 0 if there is none
}

// sparseMoves sorts the moves by whether they can give a common value.
type sparseMoves struct {
	always []move // those that leave one heap, or a rare part
	spare  []move // those with a common part, which are needed only for rare values
}

// learn adds the moves that heap n is the first to have, if their part is in reach.
func (p *proof) learn(n int64, g []uint32) {
	if n > 1 && p.rule.digit(n-1)&leavesOne != 0 {
		p.moves.always = append(p.moves.always, move{int32(n - 1), 0})
	}
	for _, k := range p.splits {
		if a := n - int64(k) - 1; a < 1 || p.theorem == windowTheorem && a > p.reach {
			continue
		} else if p.common(a, g[a]) {
			p.moves.spare = append(p.moves.spare, move{int32(n - 1), uint16(g[a])})
		} else {
			p.moves.always = append(p.moves.always, move{int32(n - 1), uint16(g[a])})
		}
	}
}

// bySparseSpace serves finite octal codes, under any mask. Below heap confirmFrom it only
// guesses: it returns the least common value that is no option. From there on it returns
// the mex of the moves, and fails unless the certificate has that heap's class right.
func (p *proof) bySparseSpace(moves *sparseMoves, confirmFrom int64) method {
	seenAt := new([1 << 16]int64) // n+1 at the values of the options of heap n
	return func(n int64, g []uint32) (uint32, error) {
		if moves == &p.moves { // this is the head
			p.learn(n, g)
		}
		if p.rule.digit(n)&leavesNothing != 0 {
			seenAt[0] = n + 1
		}
		for _, m := range moves.always {
			seenAt[m.part^uint16(g[len(g)-int(m.back)])] = n + 1
		}
		spare, tried := moves.spare, 0
		for v := range uint32(len(seenAt)) {
			if seenAt[v] == n+1 {
				continue
			} else if p.common(n, v) {
				return v, p.checkClass(n, v)
			} else if n < confirmFrom {
				continue
			}
			for ; seenAt[v] != n+1 && tried < len(spare); tried++ {
				m := spare[tried]
				seenAt[m.part^uint16(g[len(g)-int(m.back)])] = n + 1
			}
			if seenAt[v] != n+1 {
				return v, p.checkClass(n, v)
			}
			// A move that has helped is likely to help again, so it is tried sooner.
			spare[tried-1], spare[tried/2] = spare[tried/2], spare[tried-1]
		}
		return 0, refusef("heap %d has a value above 65535, which no mask serves", n)
	}
}

func (p *proof) checkClass(n int64, v uint32) error {
	listed := false
	if n <= p.lastRare {
		_, listed = slices.BinarySearch(p.rareHeaps, n)
	}
	if n > 0 && listed == p.common(n, v) {
		return refusef("heap %d comes to the value %d, which is at odds with the list of rare heaps", n, v)
	}
	return nil
}
