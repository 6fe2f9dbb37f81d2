package kayles_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

func TestReadmeProgram(t *testing.T) { checkProgram(t, "README.md") }

func TestTutorialProgram(t *testing.T) { checkProgram(t, "docs/tutorial.md") }

// checkProgram runs a page's program, which must print what the comments on its Println calls say.
func checkProgram(t *testing.T, page string) {
	if testing.Short() {
		t.Skip("runs the compiler")
	}
	program := regexp.MustCompile("(?s)```go\n(package main.*?)```").FindSubmatch(readFile(t, page))
	if program == nil {
		t.Fatal("the page has no program")
	}
	var want []byte
	for _, comment := range regexp.MustCompile(`Println\(.*// (.*\n)`).FindAllSubmatch(program[1], -1) {
		want = append(want, comment[1]...)
	}
	path := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(path, program[1], 0o644); err != nil {
		t.Fatal(err)
	}
	if got, err := exec.Command("go", "run", path).CombinedOutput(); err != nil || string(got) != string(want) {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}
