package main

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/kayles-go/kayles"
	"github.com/spf13/cobra"
)

func init() { register(solveCommand) }

// mostMoves is how many winning moves are listed without --all.
const mostMoves = 100

// solveFlags are the flags of the solve command.
type solveFlags struct {
	budget
	all, misere bool
}

func solveCommand(a *app) *cobra.Command {
	var flags solveFlags
	cmd := &cobra.Command{
		Use:   "solve RULE POSITION...",
		Short: "Tell who wins a position, and with which moves",
		Long: `Tell who wins a position, and with which moves. The outcome is N if the player to
move wins, and P if not.

A position is a sum of heaps (5+3, 5 3), rows of pins (oo.ooo, IXIII, row:12) and
rings (ring:12). Pins are counted from 1, gaps included. The position "-" is read
from standard input.`,
		Example: `  kayles solve kayles IXIIIIIIIIIII
  kayles solve nim 3 5 7 --json
  kayles solve 0.07 1e18+5
  kayles solve kayles 25+9+1 --misere`,
		Args: arguments("RULE", "POSITION..."),
		RunE: func(cmd *cobra.Command, args []string) error {
			game, err := kayles.Parse(args[0])
			if err != nil {
				return err
			}
			position, err := a.readPosition(cmd.Context(), args[1:])
			if err != nil {
				return err
			}
			ctx, cancel := flags.start(cmd.Context())
			defer cancel()
			return a.solve(ctx, game, position, &flags)
		},
	}
	cmd.Flags().BoolVar(&flags.all, "all", false, "list every winning move, not just the first 100")
	cmd.Flags().BoolVar(&flags.misere, "misere", false, "misère play: the player who makes the last move loses")
	a.addJSON(cmd)
	flags.addLimit(cmd)
	flags.addTimeout(cmd, defaultTimeout)
	return cmd
}

// newSolver returns the solver that the flags ask for.
func (a *app) newSolver(ctx context.Context, game kayles.Game, position kayles.Position, flags *solveFlags) (kayles.Solver, error) {
	if flags.misere {
		return a.newMisereSolver(ctx, game, largestPart(position), int64(flags.limit))
	}
	seq := kayles.NewSequence(game, a.settings()...)
	if heap, limit := largestPart(position), int64(flags.limit); limit > 0 && heap > limit {
		found, err := seq.Period(ctx, limit)
		if err != nil {
			return nil, err
		}
		if found.Status != kayles.Proved {
			return nil, limitf("heap %d needs a period, and %s has no proved one in heaps 0 to %d; to go further, raise --limit", heap, quote(game.String()), limit)
		}
	}
	return seq, nil
}

func largestPart(position kayles.Position) int64 {
	return slices.Max(slices.Concat(position.Heaps(), position.Rings(), []int64{0}))
}

// A solution is what is known of a position before its moves are listed.
type solution struct {
	game     kayles.Game
	position kayles.Position
	outcome  kayles.Outcome
	value    *kayles.Nimber // nil where positions have none, as in misère play
}

// A movePrinter streams a solution, as there may be more moves than memory holds.
type movePrinter interface {
	begin()
	move(kayles.Move) error
	end(complete bool)
}

func (a *app) solve(ctx context.Context, game kayles.Game, position kayles.Position, flags *solveFlags) error {
	solver, err := a.newSolver(ctx, game, position, flags)
	if err != nil {
		return err
	}
	s := solution{game: game, position: position}
	if s.outcome, err = solver.Outcome(ctx, position); err != nil {
		return err
	}
	if seq, normalPlay := solver.(*kayles.Sequence); normalPlay {
		value, err := seq.PositionValue(ctx, position)
		if err != nil {
			return err
		}
		s.value = &value
	}
	var printer movePrinter = &textMoves{app: a, solution: s}
	if a.json {
		printer = &jsonMoves{app: a, solution: s}
	}
	printer.begin()
	complete, err := listMoves(ctx, solver.WinningMoves(ctx, position), flags.all, printer)
	printer.end(complete)
	return err
}

// listMoves prints winning moves, and reports whether they are known to be all.
func listMoves(ctx context.Context, moves iter.Seq2[kayles.Move, error], all bool, printer movePrinter) (complete bool, err error) {
	var listed int64
	for move, err := range moves {
		if err == nil {
			err = ctx.Err()
		}
		if err != nil {
			return false, fmt.Errorf("stopped after %s: %w", plural(listed, "winning move"), err)
		}
		if err := printer.move(move); err != nil {
			return false, err
		}
		listed++
		if listed == mostMoves && !all {
			return false, nil
		}
	}
	return true, nil
}
