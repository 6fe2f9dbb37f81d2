package graphsweep

import "math/bits"

// A step is a move, cut into the parts that act on blocks, words and bits.
type step struct {
	block, word int
	shift       uint
	free        uint64 // the bits whose subsets are disjoint from the move
}

// disjointFrom returns the bits of a word whose subsets avoid a move's lowest vertices.
func disjointFrom(move uint64) uint64 {
	free := uint64(1)
	for v := range wordBits {
		if move>>v&1 == 0 {
			free |= free << (1 << v)
		}
	}
	return free
}

// solve turns a block's marks, the subsets that are ruled out, into the subsets found.
func (s *Sweep) solve(block int) {
	words := s.block(s.found, block)
	var whole [4][]uint64 // blocks of options that match word for word
	held := 0
	for _, st := range s.across {
		if st.block&^block != 0 {
			continue
		}
		options := s.block(s.found, block^st.block)
		if st.word != 0 || st.shift != 0 {
			st.mark(words, options)
			continue
		}
		whole[held] = options
		held++
		if held == len(whole) {
			markWhole(words, whole)
			held = 0
		}
	}
	if held > 0 {
		for ; held < len(whole); held++ {
			whole[held] = whole[0]
		}
		markWhole(words, whole)
	}

	words[0] = s.inWord.solve(words[0])
	for i := 1; i < len(words); i++ {
		// The stretch of words before i is solved, and the next as long has the
		// same subsets with one more vertex.
		top := bits.TrailingZeros(uint(i))
		parents, options := words[i:i+1<<top], words[i-1<<top:i]
		for _, st := range s.within[top] {
			st.mark(parents, options)
		}
		words[i] = s.inWord.solve(words[i])
	}
}

// mark rules out each subset from which the step leads to one that was found.
func (st step) mark(parents, options []uint64) {
	if st.word == 0 {
		for i, found := range options[:len(parents)] {
			parents[i] |= (found & st.free) << (st.shift % 64)
		}
		return
	}
	for i := st.word; i < len(parents); i = (i + 1) | st.word {
		parents[i] |= (options[i^st.word] & st.free) << (st.shift % 64)
	}
}

// markWhole reads four blocks side by side, which hides the wait for memory.
func markWhole(parents []uint64, options [4][]uint64) {
	n := len(parents)
	a, b, c, d := options[0][:n], options[1][:n], options[2][:n], options[3][:n]
	for i := range parents {
		parents[i] |= a[i] | b[i] | c[i] | d[i]
	}
}

// A wordSolver plays the moves that stay within a word. For each byte of the word
// and each state of its marks, it holds the further marks that the subsets found
// in that byte make.
type wordSolver [8][256]uint64

// fill takes the parents of each bit. The least unmarked subset is always found.
func (w *wordSolver) fill(parents *[64]uint64) {
	for at := range w {
		for marks := 254; marks >= 0; marks-- {
			least := bits.TrailingZeros(uint(^marks))
			more := parents[8*at+least]
			w[at][marks] = more | w[at][byte(marks)|1<<least|byte(more>>(8*at))]
		}
	}
}

// solve turns a word's marks into the subsets found. Bytes with equally many
// vertices do not depend on each other.
func (w *wordSolver) solve(marks uint64) uint64 {
	marks |= w[0][byte(marks)]
	marks |= w[1][byte(marks>>8)] | w[2][byte(marks>>16)] | w[4][byte(marks>>32)]
	marks |= w[3][byte(marks>>24)] | w[5][byte(marks>>40)] | w[6][byte(marks>>48)]
	return ^(marks | w[7][byte(marks>>56)])
}
