package checkpoint

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/kayles-go/kayles/internal/heap/table"
)

var errShared = errors.New("another run has changed it; give each run its own file")

// whileLocked calls save with the open file, if that is as this run left it.
func (f *File) whileLocked(save func(file *os.File, mode fs.FileMode) error) error {
	file, err := os.OpenFile(f.path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer file.Close() // what matters has been synced
	if !tryLock(file) {
		return errShared
	}
	info, err := file.Stat()
	if err != nil {
		return err
	}
	checksum := make([]byte, 4)
	length, err := readHeader(file)
	if err == nil && length == f.end.length {
		_, err = file.ReadAt(checksum, length-4)
	}
	if err != nil || (mark{length, order.Uint32(checksum)}) != f.end {
		return errShared
	}
	return save(file, info.Mode().Perm())
}

// extend appends the values of the heaps first up to end.
func (f *File) extend(file *os.File, values *table.Table, first, end int64) error {
	w := newWriter(file, f.end)
	w.values(valuesRecord, values, first, end)
	if err := errors.Join(w.Flush(), file.Sync()); err != nil {
		_ = file.Truncate(f.end.length) // only gives back space: the header never counted it
		return err
	}
	if _, err := file.WriteAt(w.header(), 0); err != nil {
		return err
	}
	f.end = w.mark
	return errors.Join(file.Truncate(w.length), file.Sync())
}

// replace writes a whole state beside the file, and then puts it in its place.
func (f *File) replace(state State, mode fs.FileMode) error {
	dir, base := filepath.Split(f.path)
	beside := filepath.Join(dir, "."+base+".kayles-new")
	_ = os.Remove(beside) // left by a crash, if it is there at all
	file, err := os.OpenFile(beside, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	w := newWriter(file, mark{length: int64(headerSize)})
	w.record(ruleRecord, []byte(f.rule))
	w.state(state)
	if err = w.Flush(); err == nil {
		_, err = file.WriteAt(w.header(), 0)
	}
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(beside, f.path)
	}
	if err != nil {
		_ = os.Remove(beside)
		return err
	}
	f.end = w.mark
	return nil
}
