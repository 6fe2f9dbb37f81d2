//go:build unix && !aix && !solaris

package safefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// wantAlone checks a file's text, and that no draft lies beside it.
func wantAlone(t *testing.T, path, text string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != text {
		t.Errorf("the file holds %q, %v; want %q", got, err, text)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the directory holds %v", entries)
	}
}

func TestFailedWriteKeepsTheOldFile(t *testing.T) {
	path, full := filepath.Join(t.TempDir(), strings.Repeat("é", 127)), errors.New("disk full")
	check(t, WriteFile(path, []byte("old")))
	err := Replace(path, func(file *os.File) error {
		file.WriteString("half")
		return full
	})
	if err != full {
		t.Errorf("got %v", err)
	}
	wantAlone(t, path, "old")
}

func TestReplaceKeepsLinksAndPermissions(t *testing.T) {
	path, link := filepath.Join(t.TempDir(), "file"), filepath.Join(t.TempDir(), "link")
	relative, err := filepath.Rel(filepath.Dir(link), path)
	check(t, err, os.Symlink(relative, link), WriteFile(link, []byte("first")), os.Chmod(path, 0o640), WriteFile(link, []byte("second")))
	wantAlone(t, path, "second")
	if info, _ := os.Stat(path); info.Mode() != 0o640 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestOnlyAbandonedDraftsAreRemoved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(draftPrefix(path)+"KILLED", []byte("half"), 0o666))
	check(t, Replace(path, func(slow *os.File) error {
		slow.WriteString("slow")
		return WriteFile(path, []byte("quick"))
	}))
	wantAlone(t, path, "slow")
}

func TestOneOfManyCreatesAFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	var winner atomic.Value
	var group sync.WaitGroup
	for _, text := range strings.Fields("a b c d e f") {
		group.Go(func() {
			err := Create(path, func(file *os.File) error {
				_, err := file.WriteString(text)
				return err
			})
			if err == nil && winner.Swap(text) != nil || err != nil && !errors.Is(err, fs.ErrExist) {
				t.Errorf("%s: a second success, or %v", text, err)
			}
		})
	}
	group.Wait()
	wantAlone(t, path, winner.Load().(string))
}

func TestLockLastsUntilClose(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	first, err := OpenLocked(path, os.O_RDWR|os.O_CREATE)
	check(t, err)
	if _, err := OpenLocked(path, os.O_RDWR); err != ErrInUse {
		t.Errorf("a second lock gives %v", err)
	}
	check(t, WriteFile(path, nil))
	if !wasReplaced(first, path) {
		t.Error("the lock on a replaced file passes for a lock on its name")
	}
	check(t, first.Close())
	second, err := OpenLocked(path, os.O_RDWR)
	check(t, err, second.Close())
}
