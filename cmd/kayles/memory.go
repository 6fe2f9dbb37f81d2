package main

import (
	"math"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/docker/go-units"

	"github.com/kayles-go/kayles/internal/base/rlimit"
)

// memoryBudget returns --memory, as far as an rlimit allows, or else half of what the
// process can have. It is 0 where the system does not say, which leaves the choice to
// the library.
func (a *app) memoryBudget() int64 {
	if a.memory > 0 {
		return min(int64(a.memory), rlimit.Room()/2)
	}
	return availableMemory() / 2
}

// availableMemory is the least of the machine's memory, the limits of the containers
// around the process and what its rlimits leave, or 0 if none is known.
var availableMemory = sync.OnceValue(func() int64 {
	var least int64
	for _, provider := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		limit, err := provider()
		if err == nil && limit <= math.MaxInt64 && (least == 0 || int64(limit) < least) {
			least = int64(limit)
		}
	}
	return min(least, rlimit.Room())
})

// A bytesFlag is an amount of memory, or 0 for the default. K, KB and KiB all
// mean 1024, as they do to batch schedulers.
type bytesFlag int64

func (f *bytesFlag) String() string { return strconv.FormatInt(int64(*f), 10) }
func (f *bytesFlag) Type() string   { return "bytes" }

func (f *bytesFlag) Set(text string) error {
	// The number is read apart from its unit, as it may be any size, such as 2^30.
	typed := strings.ToLower(strings.TrimSpace(text))
	number := strings.TrimRightFunc(typed, unicode.IsLetter)
	amount, ok := parseAmount(number)
	unit, err := units.RAMInBytes("1" + strings.TrimSuffix(typed[len(number):], "i"))
	if !ok || err != nil {
		return invalidf("%s is not an amount of memory such as 512MiB or 2G", quote(text))
	}
	*f = bytesFlag(min(math.Ceil(amount*float64(unit)), 1<<62))
	return nil
}
