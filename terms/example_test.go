package terms_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/terms"
)

func ExampleFindPeriod() {
	found, err := terms.FindPeriod(1, []int{9, 0, -1, 2, 1, 4, 3, 6, 5, 8, 7})
	fmt.Println(found, err)
	// Output: apparent: preperiod 2, period 2, saltus 2 <nil>
}

func ExampleWriteBFile() {
	seq := kayles.NewSequence(kayles.MustParse("dawsons-kayles"))
	losing := seq.HeapsWithValue(context.Background(), 0, 1, 20)
	if err := terms.WriteBFile(os.Stdout, 1, losing); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 1 1
	// 2 5
	// 3 9
	// 4 15
}
