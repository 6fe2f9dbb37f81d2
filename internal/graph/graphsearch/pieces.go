package graphsearch

import (
	"context"
	"encoding/binary"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/graph"
)

// A Piece is a connected part of a graph under a rule, for a search other than this
// package's. The pieces of one graph are for one goroutine at a time.
type Piece interface {
	// Key is equal only for isomorphic pieces, and nearly always is for those.
	Key() string
	// Options visits what each move leaves, in a slice that is reused. It may omit a
	// move if one that it visits is just like it.
	Options(ctx context.Context, visit func(...Piece)) error
}

// NewPiece returns a connected graph of at most MaxVertices vertices as a piece.
func NewPiece(r Rule, g graph.Graph) Piece {
	if g.Order() <= 64 {
		return wholePiece[[1]uint64](r, g)
	}
	return wholePiece[[MaxVertices / 64]uint64](r, g)
}

// A cutter makes the pieces of one graph.
type cutter[S set] struct {
	layout[S]
	namer  namer
	recent []*cutPiece[S] // by hash, which saves making and naming them again
}

// recentPerVertex sizes a cutter's cache, so that a small graph is cheap to set up.
// See BenchmarkMisereSum in package figure.
const (
	recentPerVertex = 512
	mostRecent      = 1 << 14
)

type cutPiece[S set] struct {
	cutter *cutter[S]
	set    S
	key    string
}

func wholePiece[S set](r Rule, g graph.Graph) Piece {
	c := &cutter[S]{layout: newLayout[S](r, g), namer: newNamer(g)}
	return &cutPiece[S]{cutter: c, set: c.all}
}

func (c *cutter[S]) piece(s S) Piece {
	if c.recent == nil {
		c.recent = make([]*cutPiece[S], min(len(c.adjacent)*recentPerVertex, mostRecent))
	}
	slot := &c.recent[hash(s)>>32%uint64(len(c.recent))]
	if *slot == nil || (*slot).set != s {
		*slot = &cutPiece[S]{cutter: c, set: s}
	}
	return *slot
}

func (p *cutPiece[S]) Key() string {
	if p.key == "" {
		load(&p.cutter.namer, p.cutter.adjacent, p.set)
		words, _ := p.cutter.namer.name()
		text := make([]byte, 0, 64)
		for _, word := range words {
			text = binary.LittleEndian.AppendUint64(text, word)
		}
		p.key = string(text)
	}
	return p.key
}

func (p *cutPiece[S]) Options(ctx context.Context, visit func(...Piece)) (err error) {
	c := p.cutter
	var sets []S
	var pieces []Piece
	lister := moveLister[S]{layout: &c.layout, skipTwins: true, visit: func(m move[S], isMove bool) bool {
		err = budget.Stopped(ctx)
		if err != nil || !isMove {
			return err == nil
		}
		sets = c.appendPieces(sets[:0], difference(p.set, m.taken), m.border)
		if c.rule.allows(count(m.taken), len(sets)) {
			pieces = pieces[:0]
			for _, s := range sets {
				pieces = append(pieces, c.piece(s))
			}
			visit(pieces...)
		}
		return true
	}}
	lister.list(p.set)
	return err
}
