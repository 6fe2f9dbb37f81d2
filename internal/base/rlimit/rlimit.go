// Package rlimit reads the limits on memory that "ulimit -v" and "ulimit -d" set, as
// batch schedulers do. Linux enforces them, and a Go program that passes one crashes.
package rlimit

import "sync"

// leastRoom is what the runtime has left of its first arena, however tight the limit.
const leastRoom = 32 << 20

// Room returns the bytes that the process could still take when it first asked, or
// math.MaxInt64 if there is no limit.
var Room = sync.OnceValue(func() int64 { return max(room(), leastRoom) })
