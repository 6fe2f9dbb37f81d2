package promises

import (
	"strings"
	"testing"
)

// Imports run one way, as docs/architecture.md says.
func TestLayers(t *testing.T) {
	for folder, forbidden := range map[string][]string{
		"base":        {"heap", "graph", "misere", "kernel"},
		"kernel":      {"heap", "graph", "misere"},
		"heap/engine": {"heap/notation", "heap/proof", "heap/store", "heap/sequence"},
		"heap/proof":  {"heap/engine", "heap/store", "heap/sequence"},
		"heap/store":  {"heap/engine", "heap/sequence"},
	} {
		for _, needed := range goList(t, "-deps", module+"/internal/"+folder+"/...") {
			for _, other := range forbidden {
				if strings.HasPrefix(needed, module+"/internal/"+other) {
					t.Errorf("internal/%s needs %s", folder, needed)
				}
			}
		}
	}
}
