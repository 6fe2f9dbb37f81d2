// Package safefile writes files so that no crash, failed write or second run loses
// what was there: a file is written beside its place, synced, and then renamed.
package safefile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Replace puts what write writes at path, whole or not at all. It follows a link,
// and keeps the permissions of a file that is there. A pipe or a device has
// nothing to lose, and is written to directly.
func Replace(path string, write func(*os.File) error) error {
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		return writeDirectly(path, write)
	}
	if err == nil {
		// A rename would not ask whether the file may be written.
		err = writeDirectly(path, func(*os.File) error { return nil })
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	path = followLinks(path)
	removeLeftovers(path)
	return writeBeside(path, os.Rename, func(draft *os.File) error {
		if old != nil {
			_ = draft.Chmod(old.Mode().Perm()) // some file systems have no permissions
		}
		return write(draft)
	})
}

// Create is Replace for a file that must be new. If there is one, or another run
// makes one first, it is left alone and the error matches [fs.ErrExist].
func Create(path string, write func(*os.File) error) error {
	return writeBeside(followLinks(path), renameIfAbsent, write)
}

// WriteFile is Replace for data that is ready.
func WriteFile(path string, data []byte) error {
	return Replace(path, func(file *os.File) error {
		_, err := file.Write(data)
		return err
	})
}

func writeDirectly(path string, write func(*os.File) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}

// writeBeside writes a draft in path's directory, and has rename put it in its place.
func writeBeside(path string, rename func(draft, path string) error, write func(*os.File) error) error {
	name := draftPrefix(path) + rand.Text()[:8]
	draft, err := os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return &fs.PathError{Op: "create", Path: path, Err: errors.Unwrap(err)}
	}
	defer os.Remove(name)
	defer draft.Close() // what matters has been synced
	tryLock(draft)      // tells removeLeftovers that it is in use
	if err := write(draft); err != nil {
		return err
	}
	if err := draft.Sync(); err != nil {
		return err
	}
	BeforeRename(draft)
	if err := rename(name, path); err != nil {
		return err
	}
	SyncDirectory(path)
	return nil
}

func renameIfAbsent(draft, path string) error {
	err := os.Link(draft, path)
	if err == nil || errors.Is(err, fs.ErrExist) {
		return err
	}
	// This file system has no hard links, so an empty file reserves the name.
	reserved, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	reserved.Close()
	return os.Rename(draft, path)
}

// BeforeRename closes a file that is about to be renamed or replaced, if the system
// demands that. Elsewhere the file stays open, and so keeps its lock.
func BeforeRename(file *os.File) {
	if runtime.GOOS == "windows" {
		file.Close()
	}
}

// SyncDirectory makes the name of a new or renamed file outlast a power cut. Windows
// and some file systems cannot do that, which is no reason to fail.
func SyncDirectory(path string) {
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		_ = dir.Sync()
		dir.Close()
	}
}

// draftPrefix returns how the names of path's drafts begin.
func draftPrefix(path string) string {
	const longest = 200 // leaves room for the rest in a name of 255 bytes
	dir, base := filepath.Split(path)
	return dir + "." + strings.ToValidUTF8(base[:min(len(base), longest)], "") + ".kayles-new"
}

// removeLeftovers removes the drafts of path that killed runs have left.
func removeLeftovers(path string) {
	dir, prefix := filepath.Split(draftPrefix(path))
	entries, _ := os.ReadDir(dir + ".")
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) && entry.Type().IsRegular() && isAbandoned(dir+entry.Name()) {
			_ = os.Remove(dir + entry.Name())
		}
	}
}

// isAbandoned reports whether a draft's writer is gone. An empty one may be about to be locked.
func isAbandoned(draft string) bool {
	if info, err := os.Stat(draft); err != nil || info.Size() == 0 {
		return false
	}
	file, err := OpenLocked(draft, os.O_RDWR)
	return err == nil && file.Close() == nil
}

// followLinks returns the name of the file that path leads to, which need not exist yet.
func followLinks(path string) string {
	const mostLinks = 40 // as Linux has it
	for range mostLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			dir, _ := filepath.Split(path)
			target = dir + target // cleaning it would misread ".." after a linked directory
		}
		path = target
	}
	return path
}
