package rule

import "github.com/kayles-go/kayles/internal/base/fault"

const (
	// MaxHeap leaves room to add two heaps without overflow.
	MaxHeap int64 = 1<<62 - 1
	// MaxTake bounds the digits of a rule, which take a byte each.
	MaxTake = 10_000_000
)

// CheckHeap refuses a heap size that is negative or above MaxHeap.
func CheckHeap(heap int64) error {
	switch {
	case heap < 0:
		return fault.Invalidf("heap %d is negative", heap)
	case heap > MaxHeap:
		return fault.Limitf("heap %d is above the largest heap, %d", heap, MaxHeap)
	}
	return nil
}
