package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/base/text"
	"github.com/kayles-go/kayles/misere"
	"github.com/spf13/cobra"
)

func init() { register(playCommand) }

func playCommand(a *app) *cobra.Command {
	m := &match{app: a}
	var twoPlayers bool
	first := oneOf("you", "computer")
	cmd := &cobra.Command{
		Use:   "play [RULE] [POSITION...]",
		Short: "Play a game against perfect play or a second person",
		Long: `Play a game against perfect play or a second person. Without arguments it is Kayles
with 12 pins, and you begin.

` + howToPlay(typePins+typeHeap+typeRing+typeCount),
		Example: `  kayles play
  kayles play dawsons-kayles 20 --first computer
  kayles play nim 3 5 7 --misere
  kayles play oo.ooooo --two-players`,
		Args:        arguments("[RULE]", "[POSITION...]"),
		Annotations: map[string]string{waitsForPeople: "yes"},
		RunE: func(cmd *cobra.Command, args []string) error {
			game, start, err := setUp(args)
			if err != nil {
				return err
			}
			m.history = []kayles.Position{start}
			m.solver = kayles.NewSequence(game, a.settings()...)
			if m.misere {
				m.solver = misere.NewSolver(game, a.settings()...)
			}
			switch {
			case twoPlayers && first.chosen == "computer":
				return invalidf("--first computer contradicts --two-players; give one of them")
			case twoPlayers:
				m.players = [2]player{"Player 1", "Player 2"}
			case first.chosen == "computer":
				m.players = [2]player{computer, you}
			default:
				m.players = [2]player{you, computer}
			}
			return m.play(cmd.Context())
		},
	}
	cmd.Flags().BoolVar(&m.misere, "misere", false, "whoever makes the last move loses")
	cmd.Flags().Var(first, "first", "who begins")
	cmd.Flags().BoolVar(&twoPlayers, "two-players", false, "play against a second person")
	m.thinking.addTimeout(cmd, defaultTimeout)
	cmd.Flags().Lookup("timeout").Usage = "give the computer `TIME` for each move; 0 for no end (default 10s)"
	return cmd
}

// howToPlay returns the help around some lines that show how to type a move.
func howToPlay(moves string) string {
	return "Type one of these, and Enter:\n" + moves + `  hint         show a winning move
  undo         take back your last move
  quit         leave the game`
}

// setUp reads the arguments, either of which may be left out.
func setUp(args []string) (kayles.Game, kayles.Position, error) {
	game, position := kayles.Kayles(), kayles.Heaps(12)
	var ruleErr, err error
	if len(args) > 0 {
		var given kayles.Game
		if given, ruleErr = kayles.Parse(args[0]); ruleErr == nil {
			game, args = given, args[1:]
		}
	}
	if len(args) > 0 {
		position, err = kayles.ParsePosition(strings.Join(args, " "))
	}
	switch pins := len(position.Standing()); {
	case err != nil && ruleErr != nil && !looksLikeRow(args[0]):
		err = ruleErr
	case pins > mostPinsShown:
		err = limitf("a row of %d pins is more than the %d that play can show; give it as heaps", pins, mostPinsShown)
	}
	return game, standUp(game, position), err
}

// A player is known by name.
type player string

const (
	you      player = "You"
	computer player = "The computer"
)

// A match is one game between two players.
type match struct {
	*app
	solver   kayles.Solver
	misere   bool
	thinking budget
	players  [2]player         // in the order of their turns
	history  []kayles.Position // from the start to now
}

func (m *match) position() kayles.Position { return m.history[len(m.history)-1] }

// toMove returns whose turn it is, or will be that many moves later.
func (m *match) toMove(later int) player { return m.players[(len(m.history)-1+later)%2] }

var errQuit = errors.New("quit")

func (m *match) play(ctx context.Context) error {
	if _, err := m.hasMove(); err != nil {
		return err
	}
	ending := "wins"
	if m.misere {
		ending = "loses"
	}
	m.printf("%s: whoever makes the last move %s.\n", title(m.solver.Game()), ending)
	m.printf("Type a move such as %s, or hint, undo, help or quit.\n", m.sampleMove())
	input := bufio.NewReader(text.NewReader(m.stdin))
	for {
		m.printf("\n%s\n", drawBoard(m.position()))
		goesOn, err := m.hasMove()
		switch {
		case err != nil:
		case !goesOn:
			m.announceWinner()
			return nil
		case m.toMove(0) == computer:
			err = m.computersTurn(ctx)
		default:
			err = m.personsTurn(ctx, input)
		}
		if errors.Is(err, errQuit) {
			m.printf("The game is left at %v.\n", m.position())
			return nil
		}
		if err != nil {
			return err
		}
	}
}

func (m *match) hasMove() (bool, error) {
	for _, err := range m.solver.Game().Moves(m.position()) {
		return err == nil, err
	}
	return false, nil
}

// sampleMove shows how a move is typed, by one that is legal now.
func (m *match) sampleMove() string {
	for move := range m.solver.Game().Moves(m.position()) {
		return quote(spellMove(move))
	}
	return `"3 4"`
}

func (m *match) announceWinner() {
	winner := m.toMove(1)
	if m.misere {
		winner = m.toMove(0)
	}
	if winner == you {
		m.printf("No move is left. You win!\n")
	} else {
		m.printf("No move is left. %s wins.\n", winner)
	}
}

func (m *match) computersTurn(ctx context.Context) error {
	m.out.Flush()
	ctx, cancel := m.thinking.start(ctx)
	defer cancel()
	move, _, err := kayles.BestMove(ctx, m.solver, m.position())
	if err != nil {
		return err
	}
	after, err := m.solver.Game().Apply(m.position(), move)
	if err != nil {
		return err
	}
	m.printf("%s: %v\n", computer, move)
	m.history = append(m.history, after)
	return nil
}

// personsTurn asks until the position changes.
func (m *match) personsTurn(ctx context.Context, input *bufio.Reader) error {
	for {
		line, err := m.ask(ctx, input)
		if err != nil {
			return err
		}
		switch strings.ToLower(line) {
		case "":
		case "q", "quit", "exit":
			return errQuit
		case "?", "help":
			m.printf("%s\n", howToPlay(waysToMove(m.position())))
		case "h", "hint":
			if err := m.hint(ctx); err != nil {
				return err
			}
		case "u", "undo":
			if m.undo() {
				return nil
			}
			m.printf("There is no move of yours to take back.\n")
		default:
			after, err := applyTyped(m.solver.Game(), m.position(), line)
			if err == nil {
				m.history = append(m.history, after)
				return nil
			}
			if errors.Is(err, errNotAMove) {
				err = fmt.Errorf("type a move such as %s, or help for more", m.sampleMove())
			}
			m.printf("That cannot be played: %v.\n", err)
		}
	}
}

// ask prompts for a line. The end of the input quits.
func (m *match) ask(ctx context.Context, input *bufio.Reader) (string, error) {
	m.printf("%s> ", m.toMove(0))
	m.out.Flush()
	line, err := interruptibly(ctx, func() (string, error) { return input.ReadString('\n') })
	if errors.Is(err, io.EOF) {
		err = nil
		if line == "" {
			err = errQuit
		}
	}
	line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
	if err != nil || !isTerminal(m.stdin) { // no terminal has echoed the line's end
		m.printf("%s\n", line)
	}
	return line, err
}

// hint fails only if the match cannot go on: a hint that is out of reach is said to be.
func (m *match) hint(ctx context.Context) error {
	ctx, cancel := m.thinking.start(ctx)
	defer cancel()
	for move, err := range m.solver.WinningMoves(ctx, m.position()) {
		switch exitStatus(err) {
		case exitAnswer:
			m.printf("A winning move is %s.\n", quote(spellMove(move)))
		case exitLimit:
			m.printf("There is no hint: %s.\n", m.describe(err))
		default:
			return err
		}
		return nil
	}
	m.printf("No move wins against perfect play.\n")
	return nil
}

// undo goes back to before a person's last move, and reports if there was one.
func (m *match) undo() bool {
	moves := 1
	if m.toMove(1) == computer {
		moves = 2
	}
	if moves >= len(m.history) {
		return false
	}
	m.history = m.history[:len(m.history)-moves]
	return true
}
