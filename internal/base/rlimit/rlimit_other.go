//go:build !linux

package rlimit

import "math"

func room() int64 { return math.MaxInt64 }
