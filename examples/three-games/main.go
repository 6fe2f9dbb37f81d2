// Three different games at once, played perfectly.
//
// On the table are a row of Kayles, a Cram board and a bar of Chomp. A turn is a move in
// any one of them, and whoever cannot move loses. The library knows the first two games;
// Chomp is defined here. Each part has a value, and the sum is won by leaving values
// whose nim-sum is 0.
//
//	go run ./examples/three-games
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/figure"
	"github.com/kayles-go/kayles/impartial"
)

// A bar of chocolate is the lengths of its rows.
type bar [3]int

// chomp bites off a square, with all that is below it and to its right. The square at
// the top left is poisoned, and nobody takes it.
func chomp(b bar, options impartial.Options[bar]) {
	for row, length := range b {
		for column := range length {
			left := b
			for below := row; below < len(left); below++ {
				left[below] = min(left[below], column)
			}
			if left[0] > 0 {
				options.Add(left)
			}
		}
	}
}

func setTable() impartial.Sum {
	return impartial.Sum{
		impartial.Heaps(kayles.NewSequence(kayles.Kayles()), kayles.Row(7)),
		figure.NewSolver(figure.Octal(kayles.MustParse("0.07"))).Part(figure.Grid(3, 4)),
		impartial.NewSolver(chomp).Part(bar{4, 4, 4}),
	}
}

func main() {
	if err := play(context.Background(), setTable()); err != nil {
		log.Fatal(err)
	}
}

// play lets two perfect players take turns. The one who is lost makes it as hard as can be.
func play(ctx context.Context, sum impartial.Sum) error {
	players := [2]string{"Ann", "Bob"}
	said := "Kayles, Cram and Chomp"
	for turn := 0; ; turn++ {
		values, err := valuesOf(ctx, sum)
		if err != nil {
			return err
		}
		fmt.Printf("%-34s %v = %v\n", said, values, kayles.NimSum(values...))

		move, ok, err := sum.BestMove(ctx)
		if err != nil {
			return err
		}
		if !ok {
			fmt.Printf("%s cannot move, and loses.\n", players[turn%2])
			return nil
		}
		sum[move.Index] = move.After
		said = fmt.Sprintf("%s, %v", players[turn%2], move)
	}
}

func valuesOf(ctx context.Context, sum impartial.Sum) ([]kayles.Nimber, error) {
	var values []kayles.Nimber
	for _, part := range sum {
		value, err := part.Value(ctx)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}
