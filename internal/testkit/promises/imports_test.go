package promises

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/kayles-go/kayles"

// goList runs "go list" and returns the distinct words that it prints.
func goList(t *testing.T, args ...string) []string {
	t.Helper()
	listed, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	if err != nil || len(listed) == 0 {
		t.Fatalf("go list %v printed %q: %v", args, listed, err)
	}
	return slices.Compact(slices.Sorted(strings.FieldsSeq(string(listed))))
}

// A program that imports only the root package, or impartial, builds, and tidies, without what
// drawing, graph files and the command need.
func TestRootImportsStayFew(t *testing.T) {
	built := []string{module, "golang.org/x/exp", "golang.org/x/sys"}
	for flag, allowed := range map[string][]string{
		"-test=false": built,
		"-test=true":  append(built, "pgregory.net/rapid"),
	} {
		for _, needed := range goList(t, "-deps", flag, "-f", "{{with .Module}}{{.Path}}{{end}}", module, module+"/impartial") {
			if !slices.Contains(allowed, needed) {
				t.Errorf("with %s, the root package or impartial needs %s", flag, needed)
			}
		}
	}
}
