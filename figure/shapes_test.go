package figure_test

import (
	"errors"
	"math"
	"testing"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/figure"
)

func TestShapesHaveTheirEdges(t *testing.T) {
	for shape, edges := range map[string]string{
		"spider:2,0,1,3": "1-2-3,1-4,1-5-6-7",
		"spider:0":       "1",
		"wheel:4":        "1-2-3-4-5-2,1-3,1-4,1-5",
		"hypercube:0":    "1",
		"hypercube:3":    "1,2,3,4,5,6,7,8,1-2-4-3-1,5-6-8-7-5,1-5,2-6,3-7,4-8",
		"bipartite:2,3":  "1,2,1-3-2,1-4-2,1-5-2",
		"bipartite:0,2":  "1,2",
	} {
		if got, want := inFull(figure.MustParse(shape)), inFull(figure.MustParse("edges:"+edges)); got != want {
			t.Errorf("%s is %s, want %s", shape, got, want)
		}
	}
}

func TestShapesRefuseBadSizes(t *testing.T) {
	for kind, shapes := range map[error][]figure.Figure{
		kayles.ErrInvalid: {figure.Spider(2, -1), figure.Wheel(-1), figure.Hypercube(-1), figure.CompleteBipartite(-1, 2)},
		kayles.ErrLimit: {
			figure.Spider(math.MaxInt, math.MaxInt), figure.Wheel(math.MaxInt), figure.Hypercube(21), figure.Hypercube(math.MaxInt),
			figure.CompleteBipartite(5000, 5000), figure.CompleteBipartite(0, math.MaxInt),
		},
	} {
		for i, f := range shapes {
			if !errors.Is(f.Err(), kind) {
				t.Errorf("shape %d gives %v, want %v", i, f.Err(), kind)
			}
		}
	}
}
