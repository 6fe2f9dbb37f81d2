// Package opponent chooses the move of a perfect player, in any kind of game.
package opponent

import (
	"iter"
	"math"
)

// In a lost position Best weighs this many moves, and counts each one's winning
// replies this far. That is every move in a row of 64 Kayles pins.
const (
	mostCandidates = 128
	mostReplies    = 16
)

// A Choice is the moves of one position. An error ends any of its sequences.
type Choice[Move any] struct {
	Winning, Legal iter.Seq2[Move, error]
	// Replies returns the winning moves in the position after a legal move.
	Replies func(Move) (iter.Seq2[Move, error], error)
}

// Best returns the first winning move, or else the move that leaves the fewest
// winning replies; ok is false if there is no legal move.
func (c Choice[Move]) Best() (best Move, ok bool, err error) {
	var none Move
	for move, err := range c.Winning {
		return move, err == nil, err
	}
	fewest, weighed := 0, 0
	for candidate, err := range c.Legal {
		if err != nil {
			return none, false, err
		}
		replies, err := c.countReplies(candidate)
		if err != nil {
			return none, false, err
		}
		if weighed == 0 || replies < fewest {
			best, fewest = candidate, replies
		}
		weighed++
		if weighed == mostCandidates || fewest == 1 {
			break
		}
	}
	return best, weighed > 0, nil
}

// countReplies counts the winning replies to a losing move. A move that ends the
// game, as in misère play, leaves no room for a mistake and counts as the worst.
func (c Choice[Move]) countReplies(losing Move) (int, error) {
	replies, err := c.Replies(losing)
	if err != nil {
		return 0, err
	}
	count := 0
	for _, err := range replies {
		count++
		if err != nil || count == mostReplies {
			return count, err
		}
	}
	if count == 0 {
		return math.MaxInt, nil
	}
	return count, nil
}
