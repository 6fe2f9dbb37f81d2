package picture

import (
	"context"
	"errors"
	"testing"

	"github.com/kayles-go/kayles"
)

// The values of Nim take next to no memory, but their points fill a grid of megabytes.
func TestPointsDrawOnTheJobsMemory(t *testing.T) {
	for rule, makePicture := range map[string]func(context.Context, kayles.Game, int64, ...kayles.Setting) (*Picture, error){
		"nim": Values, "S(1..999)": Folded,
	} {
		for memory, want := range map[int64]error{2 << 20: kayles.ErrLimit, 32 << 20: nil} {
			if _, err := makePicture(t.Context(), kayles.MustParse(rule), 1e6, kayles.WithMemory(memory)); !errors.Is(err, want) {
				t.Errorf("%s in %d bytes: got %v, want %v", rule, memory, err, want)
			}
		}
	}
}
