package family_test

import (
	"context"
	"fmt"
	"log"

	"github.com/kayles-go/kayles/family"
)

func ExampleFamily_Members() {
	for member, err := range family.MustParse("S(a,b,a+b)").Members(context.Background(), 3) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(member.Name, "has", member.Parameters)
	}
	// Output:
	// S(1,2,3) has a = 1, b = 2
	// S(1,3,4) has a = 1, b = 3
	// S(2,3,5) has a = 2, b = 3
}

func ExampleFamily_Check() {
	claim := family.Claim{Preperiod: family.MustParseFormula("71t"), Period: family.MustParseFormula("12t")}
	verdict, err := family.MustParse("reach(2t)").Check(context.Background(), claim, 8, 10_000)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(verdict)
	// Output: refuted for reach(6), with t = 3, at heap 213
}
