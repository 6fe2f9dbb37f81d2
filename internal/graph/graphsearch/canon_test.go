package graphsearch

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/kayles-go/kayles/internal/graph"
)

// randomGraph returns a tree with some more edges, its vertices in a random order.
func randomGraph(random *rand.Rand, n, more int) graph.Graph {
	order := random.Perm(n)
	var edges []graph.Edge
	for i := 1; i < n+more; i++ {
		v := i
		if i >= n {
			v = 1 + random.IntN(n-1)
		}
		edges = append(edges, graph.Edge{int32(order[v]), int32(order[random.IntN(v)])})
	}
	return graph.New(n, edges)
}

func keyOf[S set](g graph.Graph) string {
	l, n := newLayout[S](Rule{}, g), newNamer(g)
	load(&n, l.adjacent, l.all)
	key, _ := n.name()
	return fmt.Sprint(key)
}

// Answers are right only if equal keys mean isomorphic graphs, and quick only if
// isomorphic graphs mostly have equal keys.
func TestKeysTellGraphsApart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, more := range []int{0, 2, 9} {
		var classifier graph.Classifier
		classOf, classes := map[string]int{}, map[int]bool{}
		for range 2000 {
			g := randomGraph(random, 2+random.IntN(8), more)
			class, err := classifier.Class(t.Context(), g)
			key := keyOf[[1]uint64](g)
			if earlier, seen := classOf[key]; err != nil || seen && earlier != class {
				t.Fatalf("key %s stands for classes %d and %d (%v)", key, earlier, class, err)
			}
			classOf[key], classes[class] = class, true
		}
		if spare := len(classOf) - len(classes); spare > more*len(classes)/50 {
			t.Errorf("with %d more edges than a tree: %d keys for %d classes", more, len(classOf), len(classes))
		}
	}
}

func TestKeysDoNotDependOnTheWidth(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for n := 2; n <= 128; n += 21 {
		g := randomGraph(random, n, n*random.IntN(n))
		if a, b := keyOf[[2]uint64](g), keyOf[[16]uint64](g); a != b {
			t.Errorf("%d vertices: %s and %s", n, a, b)
		}
	}
}
