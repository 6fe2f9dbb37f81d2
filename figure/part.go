package figure

import (
	"cmp"
	"context"
	"iter"
	"strings"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/impartial"
	"github.com/kayles-go/kayles/internal/anygame"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/base/seal"
	"github.com/kayles-go/kayles/internal/graph/graphsearch"
	"github.com/kayles-go/kayles/internal/heap/play"
	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/misere/sums"
)

// A Part is a figure under a rule, as one part of a sum of different games. It is an
// [impartial.Part], and the actions of its moves are of the type [NamedMove]. The zero
// Part is the empty figure.
type Part struct {
	//lint:ignore U1000 package seal reads it
	sealedSource
}

type sealedSource = seal.Box[sums.Source]

// A source is what a Part holds.
type source struct {
	solver *Solver
	figure Figure
}

// Part returns a figure as a part of an [impartial.Sum].
func (s *Solver) Part(f Figure) Part {
	if s == nil {
		s, f = new(Solver), Figure{err: fault.Nil("solver")}
	}
	return seal.As[Part](sums.Source(&source{s, f}))
}

func (p Part) source() *source {
	if s, ok := seal.Open(p.sealedSource).(*source); ok {
		return s
	}
	return &source{solver: new(Solver)}
}

// Figure returns the figure.
func (p Part) Figure() Figure { return p.source().figure }

// String returns the rule and the figure's text: "0.07@grid:3x4 without r1c1,r1c2".
func (p Part) String() string {
	text, err := p.Figure().MarshalText()
	if err != nil {
		text = []byte(p.Figure().String())
	}
	return p.source().solver.rule.String() + "@" + string(text)
}

// Value is [Solver.Value].
func (p Part) Value(ctx context.Context) (kayles.Nimber, error) {
	s := p.source()
	return s.solver.Value(ctx, s.figure)
}

// Moves yields the moves of [Rule.Moves].
func (p Part) Moves(ctx context.Context) iter.Seq2[impartial.Move, error] {
	s := p.source()
	return s.named(s.solver.rule.Moves(ctx, s.figure))
}

// MovesTo yields the moves of [Solver.MovesTo].
func (p Part) MovesTo(ctx context.Context, value kayles.Nimber) iter.Seq2[impartial.Move, error] {
	s := p.source()
	return s.named(s.solver.MovesTo(ctx, s.figure, value))
}

// A NamedMove is a move with what people call its pins.
type NamedMove struct {
	Move
	Names []string `json:"names"` // of Pins, in the same order
}

// String returns "take r1c1 r1c2". The move's Pin comes first.
func (m NamedMove) String() string {
	var first, others []string
	for i, name := range m.Names {
		if i < len(m.Pins) && m.Pins[i] == m.Pin {
			first = append(first, name)
		} else {
			others = append(others, name)
		}
	}
	return "take " + strings.Join(append(first, others...), " ")
}

// named turns moves in the figure into those of a part.
func (s *source) named(moves iter.Seq2[Move, error]) iter.Seq2[impartial.Move, error] {
	return func(yield func(impartial.Move, error) bool) {
		for m, err := range moves {
			if err != nil {
				yield(impartial.Move{}, err)
				return
			}
			action := NamedMove{Move: m}
			for _, pin := range m.Pins {
				action.Names = append(action.Names, s.figure.Name(pin))
			}
			if !yield(impartial.Move{Action: action, After: s.solver.Part(s.figure.Without(m.Pins...))}, nil) {
				return
			}
		}
	}
}

// Reduce gives the figure's pieces to the search of a misère sum: chains as heaps and
// rings, and the others as graphs.
func (s *source) Reduce(ctx context.Context, search *sums.Search) (sums.Sum, error) {
	r := s.solver.rule
	if err := cmp.Or(r.check(), s.figure.err); err != nil {
		return sums.Sum{}, err
	}
	var chains []play.Part
	var graphs []graphsearch.Piece
	for _, p := range s.figure.pieces {
		switch {
		case p.shape != branched && !r.nodeRing(p):
			chains = append(chains, p.part())
		case p.size > graphsearch.MaxVertices:
			return sums.Sum{}, tooManyPins(p.size)
		default:
			g, _ := flatten(p)
			graphs = append(graphs, graphsearch.NewPiece(r.forSearch(true), g))
		}
	}
	sum, err := search.ReduceHeaps(ctx, rule.Of(r.game), chains)
	if err != nil {
		return sums.Sum{}, err
	}
	others, err := sums.Reduce(ctx, search, r, anygame.Game[graphsearch.Piece, string]{
		List: func(ctx context.Context, p graphsearch.Piece, options *anygame.Options[graphsearch.Piece]) error {
			return p.Options(ctx, options.Add)
		},
		Key: graphsearch.Piece.Key,
	}, graphs)
	sum.Add(others)
	return sum, err
}

// MisereOutcome and MisereMoves solve a misère sum that is this figure alone.
func (s *source) MisereOutcome(ctx context.Context, search *sums.Search) (kayles.Outcome, error) {
	return s.misereSolver(search).Outcome(ctx, s.figure)
}

func (s *source) MisereMoves(ctx context.Context, search *sums.Search) iter.Seq2[impartial.Move, error] {
	return s.named(s.misereSolver(search).WinningMoves(ctx, s.figure))
}

func (s *source) misereSolver(search *sums.Search) *MisereSolver {
	return sums.Helper(search, s.solver.rule, func() *MisereSolver {
		return NewMisereSolver(s.solver.rule, seal.As[kayles.Setting](search.Budget.Setting()))
	})
}
