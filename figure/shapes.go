package figure

import (
	"fmt"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/graph"
	"github.com/kayles-go/kayles/internal/graph/graphfile"
)

// Path returns a row of pins, which plays as a heap.
func Path(pins int64) Figure { return chain("path", path, pins) }

// Cycle returns a ring of pins. A ring of one or two is a row.
func Cycle(pins int64) Figure { return chain("cycle", cycle, pins) }

func chain(name string, s shape, pins int64) Figure {
	f := Figure{span: pins, text: fmt.Sprintf("%s:%d", name, pins)}
	switch {
	case pins < 0:
		return Figure{err: fault.Invalidf("%s has a negative size", f.text)}
	case pins > kayles.MaxHeap:
		return Figure{err: fault.Limitf("%s has more than %d pins", f.text, kayles.MaxHeap)}
	case pins < 3:
		s = path
	}
	if pins > 0 {
		f.pieces = []piece{{shape: s, size: pins}}
	}
	return f
}

// Star returns pin 0 joined to each of the given number of leaves.
func Star(leaves int) Figure {
	n := float64(leaves)
	return build(fmt.Sprintf("star:%d", leaves), leaves, n+1, n, func(join func(v, w int)) {
		for leaf := range leaves {
			join(0, leaf+1)
		}
	})
}

// Complete returns pins of which every two are joined.
func Complete(pins int) Figure {
	n := float64(pins)
	return build(fmt.Sprintf("complete:%d", pins), pins, n, n*(n-1)/2, func(join func(v, w int)) {
		for v := range pins {
			for w := range v {
				join(v, w)
			}
		}
	})
}

// Petersen returns the generalized Petersen graph GP(n, k), for 0 < k < n. Pins 0
// to n-1 form a cycle; pin n+i is joined to pin i and to pin n + (i+k) mod n.
// Petersen(5, 2) is the Petersen graph.
func Petersen(n, k int) Figure {
	text := fmt.Sprintf("gp:%d,%d", n, k)
	if n < 3 || k < 1 || k >= n {
		return Figure{err: fault.Invalidf("%s is no generalized Petersen graph: gp:N,K needs N >= 3 and 0 < K < N", text)}
	}
	return build(text, n, 2*float64(n), 3*float64(n), func(join func(v, w int)) {
		for i := range n {
			join(i, (i+1)%n)
			join(i, n+i)
			join(n+i, n+(i+k)%n)
		}
	})
}

// Grid returns a rectangle of pins, numbered row by row, each joined to the ones
// beside, above and below it.
func Grid(rows, columns int) Figure {
	n := float64(rows) * float64(columns)
	return build(fmt.Sprintf("grid:%dx%d", rows, columns), min(rows, columns), n, 2*n, func(join func(v, w int)) {
		for v := range rows * columns {
			if v%columns > 0 {
				join(v-1, v)
			}
			if v >= columns {
				join(v-columns, v)
			}
		}
	}).inRows(columns)
}

// Queens returns the squares of a chessboard, numbered row by row, with two joined
// if a queen moves between them. Node-Kayles on it is the game of placing queens
// that do not attack each other.
func Queens(side int) Figure {
	n := float64(side)
	return build(fmt.Sprintf("queens:%d", side), side, n*n, n*(n-1)*(5*n-1)/3, func(join func(v, w int)) {
		for v := range side * side {
			for _, step := range [...][2]int{{0, 1}, {1, -1}, {1, 0}, {1, 1}} {
				for r, c := v/side+step[0], v%side+step[1]; r < side && c >= 0 && c < side; r, c = r+step[0], c+step[1] {
					join(v, r*side+c)
				}
			}
		}
	}).inRows(side)
}

// build makes a figure unless its least argument is negative or it is too large.
// The counts are floats so that no argument can make them overflow.
func build(text string, least int, pins, edges float64, list func(join func(v, w int))) Figure {
	if least < 0 {
		return Figure{err: fault.Invalidf("%s has a negative size", text)}
	}
	if err := graph.CheckSize(int64(min(pins, 1e18)), int64(min(edges, 1e18))); err != nil {
		return Figure{err: err}
	}
	all := make([]graph.Edge, 0, int(edges))
	list(func(v, w int) { all = append(all, graph.Edge{int32(v), int32(w)}) })
	f := fromGraph(graph.New(int(pins), all))
	f.text = text
	return f
}

// inRows gives a figure the picture of a full rectangle.
func (f Figure) inRows(columns int) Figure {
	if f.span == 0 {
		return f
	}
	cells := make([]graphfile.Cell, f.span)
	for v := range cells {
		cells[v] = graphfile.Cell{Row: int32(v / columns), Column: int32(v % columns)}
	}
	f.labels = &labels{cells: cells, frame: graphfile.Cell{Row: int32(len(cells) / columns), Column: int32(columns)}}
	return f
}
