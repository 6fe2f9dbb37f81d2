package main

import (
	"os"
	"strings"
	"testing"
)

// The picture beside the note must be of this census.
func TestMapIsOfThisCensus(t *testing.T) {
	svg, err := os.ReadFile("map.svg")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{">proved: 19<", ">none found to heap 5000: 47<"} {
		if !strings.Contains(string(svg), want) {
			t.Errorf("map.svg lacks %s", want)
		}
	}
}

func Example() {
	main()
	// Output:
	// The games with a proved period:
	// rule      preperiod  period  max  pattern
	// K(1,2)    71         12      8    Kayles at n/1
	// K(1,3)    0          2       1    n mod 2
	// K(1,5)    0          2       1    n mod 2
	// K(1,7)    0          2       1    n mod 2
	// K(1,9)    0          2       1    n mod 2
	// K(1,11)   0          2       1    n mod 2
	// K(2,3)    142        24      8    Kayles at n/2
	// K(2,6)    3          4       3    neither
	// K(2,11)   159        51      5    neither
	// K(3,4)    213        36      8    Kayles at n/3
	// K(3,10)   49         106     5    neither
	// K(4,5)    284        48      8    Kayles at n/4
	// K(5,6)    355        60      8    Kayles at n/5
	// K(6,7)    426        72      8    Kayles at n/6
	// K(7,8)    497        84      8    Kayles at n/7
	// K(8,9)    568        96      8    Kayles at n/8
	// K(9,10)   639        108     8    Kayles at n/9
	// K(10,11)  710        120     8    Kayles at n/10
	// K(11,12)  781        132     8    Kayles at n/11
	//
	// The periods, with ? for an open case:
	// a\b   2   3   4   5   6   7   8   9  10  11  12
	//   1  12   2   ?   2   ?   2   ?   2   ?   2   ?
	//   2      24   ?   ?   4   ?   ?   ?   ?  51   ?
	//   3          36   ?   ?   ?   ?   ? 106   ?   ?
	//   4              48   ?   ?   ?   ?   ?   ?   ?
	//   5                  60   ?   ?   ?   ?   ?   ?
	//   6                      72   ?   ?   ?   ?   ?
	//   7                          84   ?   ?   ?   ?
	//   8                              96   ?   ?   ?
	//   9                                 108   ?   ?
	//  10                                     120   ?
	//  11                                         132
	//
	// 47 of the 66 games are open at heap 5000. Those with the smallest values:
	// K(2,7) reaches 77
	// K(5,11) reaches 88
	// K(3,9) reaches 102
	// K(2,10) reaches 109
	//
	// The 47 open games are 43 distinct problems, as these coincide:
	// K(2,5) is 0.777 at scale 2; K(3,7) is 0.777 at scale 3; K(4,9) is 0.777 at scale 4; K(5,11) is 0.777 at scale 5
	// K(4,7) is 0.0777 at scale 2; K(6,10) is 0.0777 at scale 3
}
