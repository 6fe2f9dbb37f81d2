package promises

import (
	"slices"
	"testing"
)

// The checker's own tests show that it uses nothing of the solver's. This is the other way round.
func TestTheSolverDoesNotUseTheChecker(t *testing.T) {
	if slices.Contains(goList(t, "-deps", module), module+"/checker") {
		t.Error("the root package depends on the checker")
	}
}
