package kayles_test

import (
	"context"
	"fmt"
	"log"

	"github.com/kayles-go/kayles"
)

func ExampleGame_Dilation() {
	base, scale := kayles.MustParse("K(100000,100001)").Dilation()
	fmt.Println(base.Name(), "at scale", scale)
	// Output: Kayles at scale 100000
}

func ExampleSequence_Block() {
	block, err := kayles.NewSequence(kayles.Kayles()).Block(context.Background(), 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(block.Values, "with", len(block.Exceptions), "exceptions")
	// Output: [4 1 2 8 1 4 7 2 1 8 2 7] with 14 exceptions
}
