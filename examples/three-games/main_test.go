package main

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kayles-go/kayles/impartial"
)

func TestTheFirstPlayerBeatsAnyPlay(t *testing.T) {
	start, random := setTable(), rand.New(rand.NewPCG(1, 2))
	for range 50 {
		for sum := slices.Clone(start); ; {
			best, ok, err := sum.BestMove(t.Context())
			if !ok {
				t.Fatalf("the first player is stuck at %v: %v", sum, err)
			}
			sum[best.Index] = best.After
			var replies []impartial.Move
			for reply, err := range sum.Moves(t.Context()) {
				if err != nil {
					t.Fatal(err)
				}
				replies = append(replies, reply)
			}
			if len(replies) == 0 {
				break
			}
			reply := replies[random.IntN(len(replies))]
			sum[reply.Index] = reply.After
		}
	}
}

func Example() {
	main()
	// Output:
	// Kayles, Cram and Chomp             [*2 *1 *9] = *10
	// Ann, part 3: [4 4 4] -> [4 0 0]    [*2 *1 *3] = 0
	// Bob, part 1: take pins 1-2         [*4 *1 *3] = *6
	// Ann, part 1: take pin 4            [*2 *1 *3] = 0
	// Bob, part 1: take pin 6            [*1 *1 *3] = *3
	// Ann, part 3: [4 0 0] -> [1 0 0]    [*1 *1 0] = 0
	// Bob, part 2: take r2c1 r2c2        [*1 *4 0] = *5
	// Ann, part 2: take r1c4 r2c4        [*1 *1 0] = 0
	// Bob, part 2: take r1c3 r2c3        [*1 *3 0] = *2
	// Ann, part 2: take r3c2 r3c3        [*1 *1 0] = 0
	// Bob, part 1: take pin 3            [0 *1 0] = *1
	// Ann, part 1: take pin 5            [*1 *1 0] = 0
	// Bob, part 1: take pin 7            [0 *1 0] = *1
	// Ann, part 2: take r1c1 r1c2        [0 0 0] = 0
	// Bob cannot move, and loses.
}
