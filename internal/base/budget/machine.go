package budget

import (
	"math"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"

	"github.com/kayles-go/kayles/internal/base/rlimit"
)

const (
	// addressable keeps a 32-bit process clear of the end of its address space.
	addressable = math.MaxInt / 2
	// assumedMemory stands in on systems that do not say how much they have.
	assumedMemory = 8 << 30
)

// defaultMemory is half of what the machine, or its container, has. The other
// half is left to the garbage collector and the rest of the program.
var defaultMemory = sync.OnceValue(func() int64 {
	total := int64(assumedMemory)
	if kib, ok := numberInFile("/proc/meminfo", "MemTotal:"); ok {
		total = kib << 10
	}
	for _, path := range []string{"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"} {
		if limit, ok := numberInFile(path, ""); ok {
			total = min(total, limit)
		}
	}
	return total / 2
})

// mostMemory bounds any budget, so that work stops with an error before the process
// crashes. Half of what an rlimit leaves is kept for garbage and stacks.
func mostMemory() int64 { return min(addressable, rlimit.Room()/2) }

// Ceiling returns the memory for work that takes no settings, such as listing rules:
// the default, or the program's own limit from [debug.SetMemoryLimit] if that is less.
func Ceiling() int64 { return min(defaultMemory(), mostMemory(), debug.SetMemoryLimit(-1)) }

// numberInFile reads the positive number that follows label in a file.
func numberInFile(path, label string) (int64, bool) {
	text, err := os.ReadFile(path)
	if err != nil {
		return 0, false
	}
	_, after, _ := strings.Cut(string(text), label)
	fields := strings.Fields(after)
	if len(fields) == 0 {
		return 0, false
	}
	n, err := strconv.ParseInt(fields[0], 10, 64)
	return n, err == nil && n > 0
}
