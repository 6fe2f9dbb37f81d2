package rlimit

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"syscall"
)

func room() int64 {
	// The Go runtime has reserved hundreds of megabytes of addresses before main begins.
	var mapped, data, other int64 // pages
	if sizes, err := os.ReadFile("/proc/self/statm"); err == nil {
		fmt.Sscan(string(sizes), &mapped, &other, &other, &other, &other, &data)
	}
	// With cgo, each thread that is yet to start will have a stack of the usual size.
	const stackBytes, spareThreads = 8 << 20, 2
	stacks := int64(runtime.GOMAXPROCS(0)+spareThreads) * stackBytes
	least := int64(math.MaxInt64)
	for resource, pages := range map[int]int64{syscall.RLIMIT_AS: mapped, syscall.RLIMIT_DATA: data} {
		var limit syscall.Rlimit
		if err := syscall.Getrlimit(resource, &limit); err == nil && limit.Cur < math.MaxInt64 {
			least = min(least, max(int64(limit.Cur)-pages*int64(os.Getpagesize())-stacks, 0))
		}
	}
	return least
}
