package figure

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/graph"
	"github.com/kayles-go/kayles/internal/graph/graphsearch"
	"github.com/kayles-go/kayles/internal/graph/graphsweep"
)

// A lab is what the oracles of one solver share.
type lab struct {
	rule   graphsearch.Rule
	budget budget.Budget
	engine *graphsearch.Engine

	// The meters of the call in progress.
	searched, swept *budget.Meter
	// sweeping is the one oracle that may hold a sweep's memory.
	sweeping *oracle
	planes   *budget.Account // that memory
	// method, if set, overrules the choice between search and sweep. Tests set it.
	method method
}

type method uint8

const (
	searchOnly method = iota + 1
	sweepFirst
)

func newLab(r graphsearch.Rule, job budget.Budget) *lab {
	return &lab{rule: r, budget: job, engine: graphsearch.New(r, job), planes: job.Open()}
}

// begin starts the clock of a call.
func (l *lab) begin() { l.searched, l.swept = l.budget.Meter("positions"), l.budget.Meter("subsets") }

func (l *lab) dropSweep() {
	if l.sweeping != nil {
		l.sweeping.sweep, l.sweeping = nil, nil
		l.planes.Hold(0)
	}
}

// roomForSweep returns the memory that a sweep could have if the search gave up its table.
func (l *lab) roomForSweep() int64 { return l.planes.Room() + l.engine.Bytes() }

// makeRoomForChain forgets earlier searches if they leave too little for the values of
// a path or a cycle.
func (l *lab) makeRoomForChain(pins int64) {
	const bytesPerHeap = 16 // its value, and what an engine keeps beside it
	if room := l.planes.Room(); room/bytesPerHeap < pins && room < l.engine.Bytes() {
		l.engine.Forget()
	}
}

// An oracle answers questions about one graph and its options. A position is named
// by the vertices taken from the graph: none, or those of a move.
//
// The search is quick on most graphs, but nobody can say how quick. A sweep takes a
// known time, so where one is possible the search gets a fraction of that time first.
//
// In misère play an oracle knows one value, 0, which the lost positions have.
type oracle struct {
	*lab
	graph graph.Graph
	pins  []int64 // of each vertex
	board graphsearch.Board

	effort *int64 // what is left of the search's share; nil if no sweep is possible
	sweep  *graphsweep.Sweep
	moves  []uint64       // the graph's, as masks
	passes int            // that sweep has made
	values map[uint64]int // by the mask of the vertices taken
	found  int            // values holds all those below this
}

// BenchmarkStream and BenchmarkValue show the effect of these numbers.
const (
	// Up to this order a sweep takes microseconds, and the search is not tried.
	sweptAtOnce = 12
	// A rule with more moves than this in one graph is left to the search.
	mostSweptMoves = 1 << 16
	// The search gets this fraction of the time of one pass. A unit of its work costs
	// about as much as a word of a pass.
	searchShare = 4
)

func tooManyPins(pins int64) error {
	return fault.Limitf("the figure is too large: %d pins would have to be searched together, and the limit is %d", pins, graphsearch.MaxVertices)
}

func (l *lab) newOracle(pieces ...piece) (*oracle, error) {
	var size int64
	for _, p := range pieces {
		size += p.size
	}
	if size > graphsearch.MaxVertices {
		return nil, tooManyPins(size)
	}
	o := &oracle{lab: l}
	o.graph, o.pins = flatten(pieces...)
	o.board = l.engine.Board(o.graph)
	if size <= graphsweep.MaxVertices && l.rule.Local() && o.sweepBytes() <= l.roomForSweep() && l.method != searchOnly {
		o.effort = new(int64)
		if size > sweptAtOnce && l.method != sweepFirst {
			*o.effort = graphsweep.Words(int(size)) / searchShare
		}
	}
	return o, nil
}

func (o *oracle) sweepBytes() int64 {
	plane := 8 * graphsweep.Words(o.graph.Order())
	if o.rule.Misere {
		return plane
	}
	return 2 * plane
}

// value returns the value of a position in normal play.
func (o *oracle) value(ctx context.Context, taken []int32) (int, error) {
	var value int
	searched, err := o.search(ctx, taken, func(q graphsearch.Query) (err error) {
		value, err = o.board.Value(ctx, q)
		return err
	})
	if searched {
		return value, err
	}
	return o.sweepFor(ctx, taken, o.graph.Order())
}

// has reports whether a position has a value.
func (o *oracle) has(ctx context.Context, taken []int32, value int) (bool, error) {
	var has bool
	searched, err := o.search(ctx, taken, func(q graphsearch.Query) (err error) {
		if o.rule.Misere {
			has, err = o.board.MisereLost(ctx, q)
		} else {
			has, err = o.board.Has(ctx, q, value)
		}
		return err
	})
	if searched {
		return has, err
	}
	found, err := o.sweepFor(ctx, taken, value)
	return found == value, err
}

// search puts a question to the search, and reports false if a sweep should answer instead.
func (o *oracle) search(ctx context.Context, taken []int32, ask func(graphsearch.Query) error) (bool, error) {
	if o.sweeping != o {
		o.dropSweep()
	}
	if o.effort == nil || *o.effort > 0 {
		err := ask(graphsearch.Query{Taken: taken, Effort: o.effort, Meter: o.searched})
		if o.effort == nil || !errors.Is(err, graphsearch.ErrEffort) && !errors.Is(err, kayles.ErrLimit) {
			return true, err
		}
		*o.effort = 0
	}
	if o.values != nil {
		return false, nil
	}
	o.moves = o.moves[:0]
	err := o.board.Moves(ctx, false, func(m graphsearch.Move) bool {
		o.moves = append(o.moves, maskOf(m.Taken))
		return len(o.moves) <= mostSweptMoves
	})
	if err != nil {
		return true, err
	}
	if len(o.moves) > mostSweptMoves {
		o.effort, o.moves = nil, nil
		return o.search(ctx, taken, ask)
	}
	o.values = make(map[uint64]int, len(o.moves)+1)
	return false, nil
}

func maskOf(vertices []int32) (mask uint64) {
	for _, v := range vertices {
		mask |= 1 << v
	}
	return mask
}

// sweepFor returns the value of a position, or -1 if that is above most.
func (o *oracle) sweepFor(ctx context.Context, taken []int32, most int) (int, error) {
	for {
		if value, known := o.values[maskOf(taken)]; known {
			return value, nil
		}
		if o.found > most {
			return -1, nil
		}
		if err := o.pass(ctx); err != nil {
			o.dropSweep()
			return -1, err
		}
	}
}

// pass sweeps for the next value, and notes which of the graph and its options have it.
func (o *oracle) pass(ctx context.Context) error {
	if o.sweep == nil {
		if o.sweepBytes() > o.planes.Room() {
			o.engine.Forget()
		}
		if o.sweepBytes() > o.planes.Room() { // the job's other parts have grown since the sweep was planned
			return fault.Limitf("the figure is too large: %d pins need more than is left of the memory budget of %s", o.graph.Order(), fault.Bytes(o.budget.Memory))
		}
		o.planes.Hold(o.sweepBytes())
		o.sweep, o.passes, o.sweeping = graphsweep.New(o.graph.Order(), o.moves, o.budget.Threads), 0, o
	}
	next := o.sweep.Next
	if o.rule.Misere {
		next = o.sweep.Misere
	}
	if err := next(ctx, o.swept); err != nil {
		return err
	}
	all := uint64(1)<<o.graph.Order() - 1
	for _, taken := range append(o.moves, 0) {
		if o.sweep.Found(all ^ taken) {
			o.values[taken] = o.passes
		}
	}
	o.passes++
	o.found = max(o.found, o.passes)
	return nil
}

func (o *oracle) move(m graphsearch.Move) Move {
	move := Move{Pins: make([]int64, len(m.Taken)), Pin: o.pins[m.Vertex]}
	for i, v := range m.Taken {
		move.Pins[i] = o.pins[v]
	}
	slices.Sort(move.Pins)
	if !o.rule.Node {
		move.Pin = move.Pins[0]
	}
	return move
}

// eachMove visits the graph's moves until visit returns an error.
func (o *oracle) eachMove(ctx context.Context, skipTwins bool, visit func(graphsearch.Move) error) error {
	var visitErr error
	err := o.board.Moves(ctx, skipTwins, func(m graphsearch.Move) bool {
		visitErr = visit(m)
		return visitErr == nil
	})
	if visitErr != nil {
		return visitErr
	}
	return err
}

// movesTo emits the moves to positions of one value.
func (o *oracle) movesTo(ctx context.Context, value int, emit func(Move) error) error {
	return o.eachMove(ctx, false, func(m graphsearch.Move) error {
		if has, err := o.has(ctx, m.Taken, value); err != nil || !has {
			return err
		}
		return emit(o.move(m))
	})
}

// distinctMoves visits one move for each graph that a move can leave, up to isomorphism.
func (o *oracle) distinctMoves(ctx context.Context, visit func(graphsearch.Move) error) error {
	var classifier graph.Classifier
	seen := map[string]bool{}
	return o.eachMove(ctx, true, func(m graphsearch.Move) error {
		var classes []int
		for _, vertices := range o.graph.Components(m.Taken...) {
			class, err := classifier.Class(ctx, o.graph.Induced(vertices))
			if err != nil {
				return err
			}
			classes = append(classes, class)
		}
		slices.Sort(classes)
		key := fmt.Sprint(classes)
		if seen[key] {
			return nil
		}
		seen[key] = true
		return visit(m)
	})
}
