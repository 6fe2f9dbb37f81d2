package survey

import (
	"errors"
	"strings"
	"testing"

	"github.com/kayles-go/kayles"
)

// laidOut are the rules 0.77, K(1,3) and 0.07 in lists and columns.
var laidOut = []string{
	"0.77, K(1,3), 0.07", "0.77,K(1,3),0.07", "0.77 K(1, 3) 0.07", "0,77; K(1,3); 0,07", "kayles, K(1,3),\nDawson's Kayles\n",
	"0.77 71 12\nK(1,3) 0 2\n0.07 53 34\n", "0.77\t71\nK(1,3)\n0.07\t-\n", "0.77,71,12\n\"K(1,3)\",0,2\n0.07,53,34\n",
	"1 0.77\n2 K(1,3)\n3 0.07\n", ",0.77\n,K(1,3)\n,0.07\n", "kayles\t0.77\t12\nK(1,3)\t0.707\t2\n0.07\tDawson's Kayles\t34\n",
	"- `0.77`\n- **K(1,3)**\n- 0.07\n", "3. 0.77\n4. K(1,3)\n5. 0.07\n",
	"# Results\n\n| name | Octal code | period |\n|:--|--|--:|\n| Kayles | `0.77` | 12 |\n| | K(1,3) | 2 |\n| a \\| b | **0.07** | 34 |\n",
	"game | period\n--- | ---\n0.77 | 12\nK(1,3) | 2\n0.07 | 34\n",
	"| rule |\n| --- |\n| 0.77 |\n| K(1,3) |\n| 0.07 |\n",
	"| octal | period |\n| --- | --- |\n| 0.77 | 12 |\n| K(1,3) | 2 |\n| 0.07 | 34 |\n",
	"rule    status  heaps (limit 9)\n0.77    proved  9\nK(1, 3) proved  9\n0.07    unknown 9\n",
	"n  code    seconds\n1  0.77    0.5\n2  K(1,3)  0.25\n3  0.07    4.7\n",
}

func TestListsAndColumns(t *testing.T) {
	for _, file := range laidOut {
		if rules, err := ReadRules(strings.NewReader(file), 0); names(rules) != "0.77 K(1,3) 0.07" || err != nil {
			t.Errorf("%q: got %s, %v", file, names(rules), err)
		}
	}
}

func TestColumnsAreNeverJoined(t *testing.T) {
	for file, want := range map[string]string{
		"0.123 456\n":                       "one code with blanks",
		"0.7 7\n":                           "one code with blanks",
		"0. 7 7\n":                          "one code with blanks",
		"rule,note\n0.77 71,x\n":            "one code with blanks",
		"0.77 71, 0.07 53\n":                "one code with blanks",
		"0.77 007\n":                        "neither a list",
		"0.77, 137\n":                       "neither a list",
		"0.77 0.5\n0.07 0.25\n":             "neither a list",
		"0.77 0.07 12\n":                    "neither a list",
		"Dawson's Kayles 53 34\n":           "neither a list",
		"kayles, oficers\n":                 "neither a list",
		"My games\n0.77 0.07\n":             "line 2",
		"4. 0.07\n":                         "neither a list",
		"0.77, 0.0x7\n":                     "0.0x7",
		"game period\nDawson's Kayles 34\n": "line 2",
		"name code\nOld Kayles 0.77\n":      "line 2",
	} {
		if rules, err := ReadRules(strings.NewReader(file), 0); !errors.Is(err, kayles.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %s, %v; want %s", file, names(rules), err, want)
		}
	}
}
