package impartial_test

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/kayles-go/kayles/impartial"
)

// The games that the tests and benchmarks play.

// A pair is the two heaps of Wythoff's game: take from one, or the same from both.
type pair struct{ a, b int }

func wythoff(p pair, options impartial.Options[pair]) {
	for k := 1; k <= p.a; k++ {
		options.Add(pair{p.a - k, p.b})
	}
	for k := 1; k <= p.b; k++ {
		options.Add(pair{p.a, p.b - k})
	}
	for k := 1; k <= min(p.a, p.b); k++ {
		options.Add(pair{p.a - k, p.b - k})
	}
}

// A bar is the lengths of the rows in Chomp. A bite takes a square and all below it and
// to its right; the square at the top left is poisoned, and nobody takes it.
type bar [12]uint8

func fullBar(rows, columns int) (b bar) {
	for row := range rows {
		b[row] = uint8(columns)
	}
	return b
}

func (b bar) bite(row int, column uint8) bar {
	for ; row < len(b) && b[row] > column; row++ {
		b[row] = column
	}
	return b
}

func (b bar) String() string { return fmt.Sprint(b[:slices.Index(b[:], 0)]) }

func chomp(b bar, options impartial.Options[bar]) {
	for row := range b {
		for column := range b[row] {
			if row > 0 || column > 0 {
				options.Add(b.bite(row, column))
			}
		}
	}
}

// A board is the free cells of Cram, eight to a row with the last of them never used.
type board uint64

func fullBoard(rows, columns int) (b board) {
	for row := range rows {
		b |= (1<<columns - 1) << (8 * row)
	}
	return b
}

func cram(b board, options impartial.Options[board]) {
	var room [32]board
	for cells := b; cells != 0; cells &= cells - 1 {
		cell := cells & -cells
		for _, domino := range [...]board{cell | cell<<1, cell | cell<<8} {
			if domino&b == domino && domino != cell {
				options.Add(appendPieces(room[:0], b&^domino)...)
			}
		}
	}
}

// appendPieces appends the connected parts of a board, each moved to the top, the largest last.
func appendPieces(pieces []board, b board) []board {
	for b != 0 {
		piece := b & -b
		for before := board(0); piece != before; {
			before, piece = piece, b&(piece|piece<<1|piece>>1|piece<<8|piece>>8)
		}
		b &^= piece
		pieces = append(pieces, piece>>(bits.TrailingZeros64(uint64(piece))&^7))
	}
	slices.SortFunc(pieces, func(a, b board) int { return bits.OnesCount64(uint64(a)) - bits.OnesCount64(uint64(b)) })
	return pieces
}

// countdown takes one or two, so its values repeat 0, 1, 2.
func countdown(n int, options impartial.Options[int]) {
	for k := 1; k <= min(n, 2); k++ {
		options.Add(n - k)
	}
}
