package promises

import (
	"os/exec"
	"regexp"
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

func TestDocumentationShowsNoInternalName(t *testing.T) {
	if testing.Short() {
		t.Skip("runs go doc")
	}
	names := goList(t, "-f", "{{.Name}}", module+"/internal/...")
	internal := regexp.MustCompile(`(?m)^\s*(func|type|var|const|\w+ +=) .*\b(` + strings.Join(names, "|") + `)\.[A-Z].*`)
	for _, public := range goList(t, "-f", `{{if ne .Name "main"}}{{.ImportPath}}{{end}}`, module+"/...") {
		if strings.Contains(public, "/internal/") {
			continue
		}
		page, err := exec.Command("go", "doc", "-all", public).Output()
		if shown := internal.Find(page); err != nil || shown != nil {
			t.Errorf("%s shows %q: %v", public, shown, err)
		}
	}
}
